#include "scene/memo.h"

#include <utility>

namespace cueline::scene {
namespace {

constexpr std::size_t lifetime = 3;  // enough for an undo and a redo

thread_local Memo* in_use = nullptr;

}  // namespace

Fingerprint Recipe::fingerprint() const {
    return fingerprint_of(std::as_bytes(std::span(bytes_)));
}

void Recipe::add_identity(const std::shared_ptr<const void>& shared) {
    if (in_use != nullptr) in_use->keep(shared);
    add(reinterpret_cast<std::uintptr_t>(shared.get()));
}

Memo::InUse::InUse(Memo* memo) : outer_(std::exchange(in_use, memo)) {}

Memo::InUse::~InUse() {
    in_use = outer_;
}

Memo* Memo::current() {
    return in_use;
}

void Memo::age() {
    ++age_;
    const auto has_expired = [&](const auto& each) { return each.second.expires < age_; };
    std::erase_if(results_, has_expired);
    std::erase_if(kept_, has_expired);
}

void Memo::keep(const std::shared_ptr<const void>& shared) {
    if (shared) kept_[shared.get()] = {shared, age_ + 2 * lifetime};
}

std::shared_ptr<const void> Memo::find(const Fingerprint& fingerprint) {
    const auto found = results_.find(fingerprint);
    if (found == results_.end()) return nullptr;
    found->second.expires = age_ + lifetime;
    return found->second.value;
}

void Memo::file(const Fingerprint& fingerprint, std::shared_ptr<const void> result) {
    results_[fingerprint] = {std::move(result), age_ + lifetime};
    ++made_;
}

}  // namespace cueline::scene
