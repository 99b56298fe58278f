#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace cueline::scene {

/// 128 bits that stand for something larger.
using Fingerprint = std::array<std::uint64_t, 2>;

Fingerprint fingerprint_of(std::span<const std::byte> bytes);

}  // namespace cueline::scene
