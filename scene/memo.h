// An edit leaves most of a scene as it was, so most of what is derived from it is found again and not made
// again. A result is filed under all that it is made from, so nothing ever has to be marked as out of date.
#pragma once

#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <unordered_map>

#include "scene/curve.h"

namespace cueline::scene {

/// All that a result depends on. Whatever is left out of it is a fault that shows only after an edit.
class Recipe {
public:
    template <class... Ingredients>
    explicit Recipe(std::string_view what, const Ingredients&... ingredients) {
        bytes_.reserve(usual_size);
        add(what, ingredients...);
    }

    /// Numbers, text, vectors, curves, and optionals and lists of them. Any other type lists its own members,
    /// in a function `add_to(Recipe&, const Type&)` of its namespace.
    template <class... Ingredients>
    Recipe& add(const Ingredients&... ingredients) {
        (add_one(ingredients), ...);
        return *this;
    }

    Fingerprint fingerprint() const;

private:
    static constexpr std::size_t usual_size = 1000;

    template <class T>
    static constexpr bool is_plain = std::is_arithmetic_v<T> || std::is_same_v<T, Vec3>;

    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            add_bytes(&value, sizeof value);
        } else if constexpr (requires { add_to(*this, value); }) {
            add_to(*this, value);
        } else if constexpr (requires { value.has_value(); }) {
            value ? add(true, *value) : add(false);
        } else if constexpr (requires { value.use_count(); }) {
            add_identity(value);
        } else if constexpr (std::is_same_v<T, Curve>) {
            add_one(value.fingerprint());
        } else if constexpr (requires { T::SizeAtCompileTime; }) {
            add_bytes(value.data(), sizeof value);
        } else if constexpr (is_plain<std::ranges::range_value_t<T>>) {
            add_one(std::size(value));
            add_bytes(std::data(value), std::size(value) * sizeof *std::data(value));
        } else {
            add_one(std::size(value));
            for (const auto& item : value) add_one(item);
        }
    }

    void add_bytes(const void* bytes, std::size_t count) {
        bytes_.append(static_cast<const char*>(bytes), count);
    }

    /// What is shared never changes, so its address stands for it.
    void add_identity(const std::shared_ptr<const void>& shared);

    std::string bytes_;
};

inline void add_to(Recipe& recipe, const Mark& mark) {
    recipe.add(mark.at, mark.facing);
}

/// It is for one thread at a time.
class Memo {
public:
    /// While this lives, remembered() on this thread uses the memo.
    class InUse {
    public:
        explicit InUse(Memo* memo);
        InUse(const InUse&) = delete;
        InUse& operator=(const InUse&) = delete;
        ~InUse();

    private:
        Memo* outer_;
    };

    /// Null if none is in use.
    static Memo* current();

    /// Lets go of what has not been asked for since a few of these ago.
    void age();

    /// Keeps something alive for longer than any result that is filed under its address.
    void keep(const std::shared_ptr<const void>& shared);

    /// Null if it has not been made.
    std::shared_ptr<const void> find(const Fingerprint& fingerprint);
    void file(const Fingerprint& fingerprint, std::shared_ptr<const void> result);

    /// How many results it has been given.
    std::size_t made() const { return made_; }

private:
    struct Entry {
        std::shared_ptr<const void> value;
        std::size_t expires = 0;
    };
    struct Hash {
        std::size_t operator()(const Fingerprint& fingerprint) const { return fingerprint[0]; }
    };
    std::unordered_map<Fingerprint, Entry, Hash> results_;
    std::unordered_map<const void*, Entry> kept_;
    std::size_t age_ = 0;
    std::size_t made_ = 0;
};

/// What `make()` gave for this recipe before, if a memo is in use, or else what it gives now.
template <class Make>
auto remembered(const Recipe& recipe, Make make) {
    using Result = const std::invoke_result_t<Make>;
    Memo* memo = Memo::current();
    const Fingerprint fingerprint = memo != nullptr ? recipe.fingerprint() : Fingerprint();
    if (auto found = memo != nullptr ? memo->find(fingerprint) : nullptr)
        return std::static_pointer_cast<Result>(std::move(found));
    std::shared_ptr<Result> result = std::make_shared<std::invoke_result_t<Make>>(make());
    if (memo != nullptr) memo->file(fingerprint, result);
    return result;
}

}  // namespace cueline::scene
