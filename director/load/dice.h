#pragma once

#include <cmath>
#include <random>
#include <string_view>
#include <vector>

namespace cueline::director {

/// Random numbers that are the same with every standard library, which its distributions are not.
class Dice {
public:
    /// Each `subject` has numbers of its own, so that one crowd stays as it is when another changes.
    Dice(std::uint64_t seed, std::string_view subject) {
        std::vector<std::uint32_t> words{std::uint32_t(seed), std::uint32_t(seed >> 32U)};
        for (const char letter : subject) words.push_back(static_cast<unsigned char>(letter));
        std::seed_seq sequence(words.begin(), words.end());
        engine_.seed(sequence);
    }

    double between(double least, double greatest) {
        return std::lerp(least, greatest, std::ldexp(double(engine_() >> 11U), -53));
    }

    /// From 0 to one less than `count`.
    std::size_t below(std::size_t count) { return std::size_t(engine_() % count); }

private:
    std::mt19937_64 engine_;
};

}  // namespace cueline::director
