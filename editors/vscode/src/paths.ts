import { basename, isAbsolute, resolve } from "node:path";

// The flags of `scrutineer lsp` that take a FILE or a DIR.
const pathFlags = new Set(["--baseline", "--config", "--game", "--root", "--rules"]);

/** A bare name is not relative: it is for PATH to find. */
export function isRelativeProgram(program: string): boolean {
  return !isAbsolute(program) && basename(program) !== program;
}

/** The arguments as they would be meant in `folder`, whether written `--flag=PATH` or `--flag PATH`. */
export function withAbsolutePaths(args: readonly string[], folder: string): string[] {
  const valueOf = (flag: string, value: string): string => {
    const isPath = pathFlags.has(flag) && value !== "" && !(flag === "--game" && value === "auto");
    return isPath && !isAbsolute(value) ? resolve(folder, value) : value;
  };
  return args.map((word, index) => {
    if (!word.startsWith("--")) return valueOf(args[index - 1] ?? "", word);
    const equals = word.indexOf("=");
    return equals < 0 ? word : word.slice(0, equals + 1) + valueOf(word.slice(0, equals), word.slice(equals + 1));
  });
}
