"""check_pack_schema.py SCHEMA PACK...: prints where a pack breaks the schema. Status 77: no library."""
import json
import sys

try:
    import jsonschema
    import tomllib
except ImportError:
    sys.exit(77)

with open(sys.argv[1], "rb") as file:
    schema = json.load(file)
jsonschema.Draft7Validator.check_schema(schema)
for path in sys.argv[2:]:
    with open(path, "rb") as file:
        for error in jsonschema.Draft7Validator(schema).iter_errors(tomllib.load(file)):
            print(f"{path}: {error.json_path}: {error.message}")
