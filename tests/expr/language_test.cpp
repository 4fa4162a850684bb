#include <gtest/gtest.h>

#include "core/format.hpp"
#include "expr/binding.hpp"
#include "expr/checker.hpp"
#include "expr/evaluate.hpp"
#include "expr/list_index.hpp"
#include "expr/lists.hpp"
#include "expr/program.hpp"

namespace scrutineer::expr {
namespace {

// The language knows no car, so its tests have a host of their own.
struct Book {
  std::string_view title;
  std::optional<double> pages;
};

struct Shelf {
  std::vector<Book> books{{"Emma", 400}, {"Ulysses", 700}, {"Draft", std::nullopt}};
  mutable int visits = 0;
};

constexpr const char* in_the_dark = "the light is off";

}  // namespace

template <>
const ObjectType& object_type<Book>() {
  static const ObjectType type{.name = "book",
                               .fields = {field("title", "", [](const Book& book) { return book.title; }),
                                          field("pages", "", [](const Book& book) { return book.pages; })},
                               .name_of = hook<Book>([](const Book& book) { return book.title; }),
                               .as_number = "pages",
                               .as_text = "title"};
  return type;
}

template <>
const ObjectType& object_type<Shelf>() {
  static const ObjectType type{
      .name = "shelf",
      .fields = {field("books", "", [](const Shelf& shelf) { return pointers(shelf.books); }),
                 field("book", "",
                       [](const Shelf& shelf, Context& context, std::string_view title) {
                         const Value books = wrap(context, pointers(shelf.books));
                         return Maybe<Book>{find_named(*as<const List*>(books), title, context)};
                       }),
                 field("glimpsed", "",
                       [](const Shelf& shelf, Context& context) {
                         return Maybe<std::vector<Book>>{
                             list_of(context, std::vector{shelf.books.data()}, in_the_dark)};
                       }),
                 field("visit", "", [](const Shelf& shelf, double) { return ++shelf.visits; }),
                 field("absent", "", [](const Shelf& /*shelf*/) { return std::optional<double>(); }),
                 field("unknown", "",
                       [](const Shelf& /*shelf*/) { return Maybe<double>{Unknown{in_the_dark}}; })},
      .capitals = "book"};
  return type;
}

namespace {

/// One expression over the shelf, with one parameter.
struct Evaluation {
  explicit Evaluation(Term parsed) {
    static const std::vector<Declaration> params{{"limit", number_type}};
    Scope scope{.variables = {{"shelf", Binding<Shelf>::type()}}, .params = params, .common_terms = &common};
    node = check(std::move(parsed), scope);
    context.add_variables(scope.slots);
    context.variables[0] = {object(&shelf)};
    context.params = {500.0};
    context.allow_steps(1'000'000);
  }

  Shelf shelf;
  CommonTerms common;
  Term node;
  Context context;
};

/// The value as a message shows it, or the error.
std::string outcome(std::string_view source, bool is_tracing = true) {
  try {
    Evaluation run(parse_expression(source));
    run.context.is_tracing = is_tracing;
    return display(evaluate(run.node, run.context), run.context);
  } catch (const Error& error) {
    return error.what();
  } catch (const OutOfSteps&) {
    return "out of steps";
  }
}

void expect_outcomes(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [source, wanted] : cases) {
    EXPECT_EQ(outcome(source), wanted) << source;
    EXPECT_EQ(outcome(source, false), wanted) << source << ", without a trail";
  }
}

std::string message(std::string_view source) {
  Evaluation run(parse_template(source));
  return render(run.node, run.context);
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

TEST(Expression, BindsOperatorsAsArithmeticDoes) {
  expect_outcomes({{"1 + 2 * 3", "7"},
                   {"(1 + 2) * 3", "9"},
                   {"10 - 3 - 2", "5"},
                   {"-2 * -1_000.5", "2001"},
                   {"1 + 1 .. 2 * 2", "2..4"},
                   {"not 1 > 2 and 2 >= 2", "true"},
                   {"true or false and false", "true"},
                   {"if 1 != 1 then 'a' else \"b\"", "b"},
                   {"params.limit / 8", "62.5"}});
}

TEST(Expression, MatchesTextAndLists) {
  expect_outcomes({{"'LED_12' like 'LED_#'", "true"},
                   {"'LED_X' like ['A*', 'LED_?']", "true"},
                   {"'led_1' not like 'LED_#'", "true"},
                   {"'b' in ['a', 'b',]", "true"},
                   {"3 not in [1, 2]", "true"},
                   {"2.5 in 1..3", "false"},
                   {"([1] + [2, 3])[2]", "3"},
                   {"distinct([1, 2, 1])", "1 and 2"}});
}

TEST(Expression, HasFunctionsOfNumbersAndText) {
  expect_outcomes({{"abs(-2) + floor(1.9) + round(0.126, 2)", "3.13"},
                   {"sqrt(6.25)", "2.5"},
                   {"exists(sqrt(-1))", "false"},
                   {"min(3, 1, 2) + max([4, 5])", "6"},
                   {"to_number(' 1.5 ')", "1.5"},
                   {"to_number('1,5')", "nothing"},
                   {"upper(trim(' é a ')) == 'é A' and lower('A') == 'a'", "true"},
                   {"length('é')", "1"},
                   {"replace('a.b.c', '.', '/')", "a/b/c"},
                   {"before('a=b', '=')", "a"},
                   {"after('a=b', ':')", "nothing"},
                   {"split('a, b,,c', ', ')", "a, b and c"},
                   {"resembles('COCKPIT', 'COKPIT')", "true"},
                   {"resembles('LED_1', 'LED_2')", "false"}});
}

TEST(Expression, VisitsLists) {
  expect_outcomes({{"any(b in books: b.pages > params.limit)", "true"},
                   {"all(b in books: b.pages > 0)", "false"},
                   {"count(b in books: b.pages > 0)", "2"},
                   {"first(b in books: b.pages > 400)", "Ulysses"},
                   {"last(books)", "Draft"},
                   {"sum(b in books: b.pages)", "1100"},
                   {"filter(b in books: b like '*a*')", "Emma and Draft"},
                   {"map(i in 1..3: i * i)", "1, 4 and 9"},
                   {"count(i in 1..3: any(i in [i + 1]: i == 3))", "1"},
                   {"all(i in 3..1: false)", "true"},
                   {"max(i in 3..1: i)", "nothing"}});
}

TEST(Expression, ReachesFieldsWithOrWithoutTheirOwner) {
  expect_outcomes({{"shelf.book('Emma').pages", "400"},
                   {"book('Emma') + 1", "401"},
                   {"books.pages", "400 and 700"},
                   {"max(books)", "700"},
                   {"find(books, 'Emma') == books[0]", "true"},
                   {"'Emma' in books", "true"},
                   {"exists(EMMA)", "false"}});
}

TEST(Expression, PassesOnAnAbsentValueUntilItIsAskedAbout) {
  expect_outcomes({{"absent + 1 > 0", "nothing"},
                   {"1 / 0", "nothing"},
                   {"books[3].title", "nothing"},
                   {"books[-1]", "nothing"},
                   {"'n: {absent}'", "nothing"},
                   {"exists(absent)", "false"},
                   {"default(absent, 7)", "7"},
                   {"not (absent > 0)", "true"},
                   {"absent > 0 or false", "false"},
                   {"count([1, absent])", "1"}});
}

TEST(Expression, IsUnknownUnlessTheRestDecides) {
  expect_outcomes({{"absent + unknown", "unknown"},
                   {"exists(unknown)", "unknown"},
                   {"default(unknown, 7)", "unknown"},
                   {"not (unknown > 0)", "unknown"},
                   {"if unknown > 0 then 1 else 1", "unknown"},
                   {"unknown > 0 and true", "unknown"},
                   {"unknown > 0 and false", "false"},
                   {"unknown > 0 or true", "true"}});
}

TEST(Expression, NeverTrustsAFailedSearchOfAnIncompleteList) {
  expect_outcomes({{"find(glimpsed, 'Emma')", "Emma"},
                   {"find(glimpsed, 'Ulysses')", "unknown"},
                   {"'Ulysses' in glimpsed", "unknown"},
                   {"any(b in glimpsed: b.pages > 0)", "true"},
                   {"all(b in glimpsed: b.pages > 0)", "unknown"},
                   {"all(b in glimpsed: b.pages > 900)", "false"},
                   {"count(filter(b in glimpsed: false))", "unknown"},
                   {"sum([1, unknown])", "unknown"}});
}

TEST(Expression, FindsTheSameInALongListOnceItIsIndexed) {
  Context context;
  ListBuilder names;
  for (int i = 0; i < 40; ++i) names.add(context.keep_text(formatted("name {}", 2 * i)));
  const List& list = *as<const List*>(names.keep(context));
  for (int i = 0; i < 80; ++i)
    EXPECT_EQ(is_present(find_named(list, formatted("name {}", i), context)), i % 2 == 0) << i;
  EXPECT_TRUE(list.index->is_built);
}

TEST(Expression, KeepsEveryItemOfAListOfAnyLength) {
  for (int count = 0; count < 200; ++count) {
    EXPECT_EQ(outcome(formatted("sum(map(i in 1..{}: i))", count)), std::to_string(count * (count + 1) / 2));
  }
}

TEST(Expression, EvaluatesOnceWhatDependsOnTheTargetAlone) {
  EXPECT_EQ(outcome("map(i in 1..3: i * visit(0))", false), "1, 2 and 3");
  EXPECT_EQ(outcome("map(i in 1..2: [visit(0), i, visit(1), i, visit(0)][4])", false), "1 and 1");
  EXPECT_EQ(outcome("map(i in 1..3: i * sum(j in 1..1: visit(j)))", false), "1, 2 and 3");
}

TEST(Expression, EvaluatesAgainWhatDependsOnAVariableOrLeavesATrail) {
  EXPECT_EQ(outcome("map(i in 1..3: visit(i))", false), "1, 2 and 3");
  EXPECT_EQ(outcome("map(i in 1..3: sum(j in 1..1: visit(i + j)))", false), "1, 2 and 3");
  EXPECT_EQ(outcome("map(i in 1..3: i * visit(0))", true), "1, 4 and 9");
}

TEST(Expression, KeepsACommonValuePastTheSubjectThatFirstAskedForIt) {
  Evaluation run(parse_expression("map(b in books: '{b.title}!')"));
  run.context.is_tracing = false;
  const Arena::Mark mark = run.context.mark();
  evaluate(run.node, run.context);
  run.context.release(mark);
  run.context.keep_text(std::string(200, 'x'));
  EXPECT_EQ(display(evaluate(run.node, run.context), run.context), "Emma!, Ulysses! and Draft!");
}

TEST(Expression, KeepsWhatAFailedLookUpProbablyMeant) {
  Evaluation run(parse_expression("book('Ulyses').pages"));
  const Miss* miss = as<Absent>(evaluate(run.node, run.context)).miss;
  ASSERT_NE(miss, nullptr);
  EXPECT_EQ(hint_for(*miss, run.context).value_or(Hint{}).sentence, "Did you mean Ulysses?");
}

TEST(Expression, NamesFaultsOfSyntax) {
  expect_outcomes({{"", "expected a value."},
                   {"1 = 1", "use == to compare."},
                   {"(1", "expected )."},
                   {"'a", "the quotes are not closed."},
                   {"if true then 1", "expected else."},
                   {"books.", "expected the name of a field."},
                   {"1 2", "unexpected text."}});
}

TEST(Expression, NamesFaultsOfTypeEvenWhereNeverEvaluated) {
  expect_outcomes({{"false and boks", "a shelf has no field boks. Did you mean books?"},
                   {"books[0].titel", "a book has no field titel. Did you mean title?"},
                   {"params.limt", "there is no parameter limt. Did you mean limit?"},
                   {"lenght('a')", "there is no function lenght. Did you mean length?"},
                   {"1 + 'a'", "a number is needed here, not a text."},
                   {"count(1)", "a list is needed here, not a number."},
                   {"abs(1, 2)", "abs takes 1 argument."},
                   {"any(books)", "write any(x in list: ...)."},
                   {"[]", "an empty list has no type."},
                   {"any(b in books: true) and b == b", "a shelf has no field b."}});
}

TEST(Expression, GivesThePositionOfAFault) {
  try {
    const Evaluation run(parse_expression("1 + shelf.boks"));
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.position, 10);
  }
}

TEST(Expression, RefusesNestingThatWouldExhaustTheStack) {
  for (const char* opening : {"(", "[", "-", "not ", "abs(", "'{", "if ", "1+"}) {
    EXPECT_NE(outcome(repeated(opening, 100'000) + "1").find("nested"), std::string::npos) << opening;
  }
}

TEST(Expression, StoresNoRangeAndStopsAtItsStepBudget) {
  expect_outcomes({{"count(1..2_000_000_000)", "2000000000"},
                   {"1_999_999_999 in 1..2_000_000_000", "true"},
                   {"first(i in 1..2_000_000_000: i > 2)", "3"},
                   {"all(i in 1..2_000_000_000: i > 0)", "out of steps"},
                   {"[0] + (1..2_000_000_000)", "out of steps"},
                   {"distinct(1..2_000_000_000)", "out of steps"}});
  EXPECT_EQ(outcome(repeated("replace(", 12) + "'a'" + repeated(", 'a', 'aaaaaaaaaa')", 12)), "out of steps");
}

TEST(Template, ShowsEveryKindOfValue) {
  EXPECT_EQ(message("{{{books[0]}}} has {books[0].pages}, it's {absent} or {unknown}"),
            "{Emma} has 400, it's nothing or unknown");
  EXPECT_EQ(message("{map(i in 1..100: i)}"), "1, 2, 3, 4, 5 and 95 more");
  EXPECT_EQ(message("{if true then 'n: {absent}' else ''}"), "n: nothing");
  EXPECT_THROW(message("{books"), Error);
}

}  // namespace
}  // namespace scrutineer::expr
