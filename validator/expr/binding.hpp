#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "expr/list_builder.hpp"

// Turns a plain lambda into a Field, taking its types from the lambda's own.
namespace scrutineer::expr {

/// The host specialises this for each of its types.
template <typename T>
const ObjectType& object_type();

/// A value of the static type T that may also be absent or unknown.
template <typename T>
struct Maybe {
  Value value;
};

/// By default, an object that was made on the spot.
template <typename T>
struct Binding {
  static Type type() { return {Type::Kind::object, &object_type<T>()}; }
  static Value wrap(Context& context, T made) {
    return Object{&context.keep(std::move(made)), &object_type<T>()};
  }
  static const T& unwrap(const Value& value) { return *static_cast<const T*>(as<Object>(value).self); }
};

template <typename T>
Value wrap(Context& context, T&& value) {
  return Binding<std::remove_cvref_t<T>>::wrap(context, std::forward<T>(value));
}

template <typename T>
Value object(const T* pointer) {
  if (pointer == nullptr) return Absent{};
  return Object{pointer, &object_type<T>()};
}

template <typename T>
struct Binding<const T*> {
  static Type type() { return Binding<T>::type(); }
  static Value wrap(Context& /*context*/, const T* pointer) { return object(pointer); }
};

template <typename T>
requires std::is_arithmetic_v<T>
struct Binding<T> {
  using Held = std::conditional_t<std::is_same_v<T, bool>, bool, double>;
  static Type type() { return std::is_same_v<T, bool> ? boolean_type : number_type; }
  static Value wrap(Context& /*context*/, T number) { return static_cast<Held>(number); }
  static Held unwrap(const Value& value) { return as<Held>(value); }
};

template <>
struct Binding<std::string_view> {
  static Type type() { return text_type; }
  static Value wrap(Context& /*context*/, std::string_view text) { return text; }
  static std::string_view unwrap(const Value& value) { return as<std::string_view>(value); }
};

template <>
struct Binding<std::string> {
  static Type type() { return text_type; }
  static Value wrap(Context& context, std::string text) { return context.keep_text(std::move(text)); }
};

/// A text that outlives the value, to be seen in lower case. Most are so already, and need no copy.
struct Lowered {
  std::string_view text;
};

template <>
struct Binding<Lowered> {
  static Type type() { return text_type; }
  static Value wrap(Context& context, Lowered given) { return context.lowered(given.text); }
};

template <typename T>
struct Binding<std::optional<T>> {
  static Type type() { return Binding<T>::type(); }
  static Value wrap(Context& context, std::optional<T> value) {
    return value ? Binding<T>::wrap(context, std::move(*value)) : Absent{};
  }
};

template <typename T>
struct Binding<Maybe<T>> {
  static Type type() { return Binding<T>::type(); }
  static Value wrap(Context& /*context*/, Maybe<T> maybe) { return maybe.value; }
};

/// `incomplete` and `wider` are as in a List.
template <typename T>
Value list_of(Context& context, const std::vector<T>& items, const char* incomplete = nullptr,
              const List* wider = nullptr) {
  ListBuilder list;
  list.incomplete = incomplete;
  list.wider = wider;
  for (const T& item : items) list.add(Binding<T>::wrap(context, item));
  return list.keep(context);
}

template <typename T>
struct Binding<std::vector<T>> {
  static Type type() { return Binding<T>::type().list(); }
  static Value wrap(Context& context, const std::vector<T>& items) { return list_of(context, items); }
  /// Not for numbers, which may come as a range.
  static std::vector<T> unwrap(const Value& value) {
    std::vector<T> items;
    for (const Value& item : as<const List*>(value)->items) items.push_back(Binding<T>::unwrap(item));
    return items;
  }
};

/// The elements of a container that outlives the context, or those that pass a test.
template <typename Container, typename Test>
auto pointers(const Container& container, Test test) {
  std::vector<const typename Container::value_type*> result;
  for (const auto& element : container) {
    if (test(element)) result.push_back(&element);
  }
  return result;
}

template <typename Container>
auto pointers(const Container& container) {
  std::vector<const typename Container::value_type*> result;
  result.reserve(container.size());
  for (const auto& element : container) result.push_back(&element);
  return result;
}

namespace detail {

template <typename Result, typename... Parameters>
struct Call {
  static Signature signature() {
    return {Binding<std::remove_cvref_t<Result>>::type(),
            {Binding<std::remove_cvref_t<Parameters>>::type()...}};
  }

  template <typename Lambda, typename... Leading>
  static Value invoke(Context& context, [[maybe_unused]] const Value* arguments, Leading&... leading) {
    return [&]<size_t... i>(std::index_sequence<i...>) {
      return wrap(context,
                  Lambda{}(leading..., Binding<std::remove_cvref_t<Parameters>>::unwrap(arguments[i])...));
    }
    (std::index_sequence_for<Parameters...>());
  }
};

template <typename Method>
struct Member;

template <typename Lambda, typename Result, typename Self, typename... Parameters>
struct Member<Result (Lambda::*)(const Self&, Parameters...) const> : Call<Result, Parameters...> {
  static Value get(const void* self, Context& context, const Value* arguments) {
    return Member::template invoke<Lambda>(context, arguments, *static_cast<const Self*>(self));
  }
};

template <typename Lambda, typename Result, typename Self, typename... Parameters>
struct Member<Result (Lambda::*)(const Self&, Context&, Parameters...) const> : Call<Result, Parameters...> {
  static Value get(const void* self, Context& context, const Value* arguments) {
    return Member::template invoke<Lambda>(context, arguments, *static_cast<const Self*>(self), context);
  }
};

template <typename Method>
struct Free;

template <typename Lambda, typename Result, typename... Parameters>
struct Free<Result (Lambda::*)(Parameters...) const> : Call<Result, Parameters...> {
  static Value get(const void* /*self*/, Context& context, const Value* arguments) {
    return Free::template invoke<Lambda>(context, arguments);
  }
};

}  // namespace detail

/// The lambda takes the object, then optionally the Context, then the arguments. It returns a view where
/// the text outlives the context, and a std::string where it does not.
template <typename Lambda>
constexpr Field field(std::string_view name, std::string_view doc, Lambda /*lambda*/) {
  using Member = detail::Member<decltype(&Lambda::operator())>;
  return {name, doc, &Member::signature, &Member::get};
}

template <typename Lambda>
constexpr Field function(std::string_view name, std::string_view doc, Lambda /*lambda*/) {
  using Free = detail::Free<decltype(&Lambda::operator())>;
  return {name, doc, &Free::signature, &Free::get};
}

/// A lambda over `const T&` as one of ObjectType's hooks.
template <typename T, typename Lambda>
constexpr auto hook(Lambda /*lambda*/) {
  if constexpr (std::is_invocable_v<Lambda, const T&>) {
    return +[](const void* self) { return Lambda{}(*static_cast<const T*>(self)); };
  } else {
    return +[](const void* self, Context& context, std::string_view name) {
      return Lambda{}(*static_cast<const T*>(self), context, name);
    };
  }
}

}  // namespace scrutineer::expr
