// Numbers that know what they count, so that a prop's cannot be taken for an actor's.
#pragma once

#include <cstddef>
#include <ranges>
#include <type_traits>
#include <vector>

namespace cueline::scene {

/// A place in one list. It reads as its number, but nothing becomes an id without saying so.
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t number) : number_(number) {}
    template <class Other>
    explicit Id(Id<Other>) = delete;

    constexpr std::size_t number() const { return number_; }
    constexpr operator std::size_t() const { return number_; }

    template <class Other, std::enable_if_t<!std::is_same_v<Tag, Other>, int> = 0>
    bool operator==(Id<Other>) const = delete;

    template <class Recipe>
    friend void add_to(Recipe& recipe, Id id) {
        recipe.add(id.number_);
    }

private:
    std::size_t number_ = 0;
};

using ActorId = Id<struct ActorTag>;      ///< into Stage::cast
using PropId = Id<struct PropTag>;        ///< into Set::props
using RoomId = Id<struct RoomTag>;        ///< into Set::rooms
using ActionId = Id<struct ActionTag>;    ///< into the ActionLibrary
using MovingId = Id<struct MovingTag>;    ///< into Kind::parts
using PostureId = Id<struct PostureTag>;  ///< into the ActionLibrary

/// Those from `first` up to `end`.
template <class AnyId>
auto ids_between(std::size_t first, std::size_t end) {
    return std::views::iota(first, end) |
           std::views::transform([](std::size_t number) { return AnyId(number); });
}

/// A list that only its own kind of id can look into.
template <class AnyId, class Value>
class Table : private std::vector<Value> {
    using List = std::vector<Value>;

public:
    using List::back, List::begin, List::empty, List::end, List::List, List::resize, List::size;

    Value& operator[](AnyId id) { return List::operator[](id.number()); }
    const Value& operator[](AnyId id) const { return List::operator[](id.number()); }

    AnyId add(Value value) {
        List::push_back(std::move(value));
        return AnyId(size() - 1);
    }

    auto ids(std::size_t first = 0) const { return ids_between<AnyId>(first, size()); }
};

}  // namespace cueline::scene
