#include "grammar/engine/tokens.h"

#include <utility>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::is_digit;

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

}  // namespace

Tokens::Tokens(std::string_view text, std::string file_name)
    : text_(text), file_name_(std::move(file_name)), next_(scan()) {}

Token Tokens::take() {
    return std::exchange(next_, scan());
}

bool Tokens::accept(std::string_view word) {
    if (next_.kind == Token::Kind::text || next_.text != word) return false;
    take();
    return true;
}

void Tokens::expect(std::string_view word) {
    if (!accept(word)) fail_expecting(fmt::format("\"{}\"", word));
}

Token Tokens::expect(Token::Kind kind, std::string_view wanted) {
    if (next_.kind != kind) fail_expecting(wanted);
    return take();
}

void Tokens::fail(const Token& at, const std::string& cause) const {
    throw scene::FileError(file_name_, scene::place_of(text_, at.offset), cause);
}

void Tokens::fail_expecting(std::string_view wanted) const {
    fail(next_, next_.kind == Token::Kind::end
                    ? fmt::format("expected {}, but the file ends", wanted)
                    : fmt::format("expected {}, but found \"{}\"", wanted, next_.text));
}

Token Tokens::scan() {
    const auto skip = [&](auto belongs) {
        while (offset_ < text_.size() && belongs(text_[offset_])) ++offset_;
    };
    for (;;) {
        skip([](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
        if (offset_ == text_.size()) return {.offset = offset_};
        if (text_.substr(offset_, 2) == "\xC2\xA0") {  // a no-break space
            offset_ += 2;
        } else if (text_[offset_] == '#') {
            skip([](char c) { return c != '\n'; });
        } else {
            break;
        }
    }
    const std::size_t start = offset_;
    const auto token = [&](Token::Kind kind) {
        return Token{kind, text_.substr(start, offset_ - start), start};
    };
    const char first = text_[offset_++];
    if (is_letter(first)) {
        skip([](char c) { return is_letter(c) || is_digit(c); });
        return token(Token::Kind::name);
    }
    if (is_digit(first)) {
        skip([](char c) { return is_letter(c) || is_digit(c) || c == '.'; });
        return token(Token::Kind::number);
    }
    if (first == '"' || first == '\'') {
        skip([&](char c) { return c != first && c != '\n'; });
        if (!text_.substr(offset_).starts_with(first))
            fail({.offset = start}, "this quotation is not closed");
        return {Token::Kind::text, text_.substr(start + 1, offset_++ - start - 1), start};
    }
    if (std::string_view("<>=!").find(first) != std::string_view::npos && text_.substr(offset_, 1) == "=")
        ++offset_;
    skip([](char c) {
        return (c & 0xC0) == 0x80;
    });  // the rest of a character, so that a message can quote it
    return token(Token::Kind::sign);
}

}  // namespace cueline::grammar
