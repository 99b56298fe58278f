// The words of a rule file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cueline::grammar {

struct Token {
    enum class Kind : std::uint8_t { name, number, text, sign, end };
    Kind kind = Kind::end;
    std::string_view text;  ///< quoted text comes without its quotes
    std::size_t offset = 0;
};

class Tokens {
public:
    Tokens(std::string_view text, std::string file_name);

    const Token& peek() const { return next_; }
    Token take();

    /// Takes the next token if it is this name or sign.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    Token expect(Token::Kind kind, std::string_view wanted);

    /// Throws FileError.
    [[noreturn]] void fail(const Token& at, const std::string& cause) const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    Token scan();

    std::string_view text_;
    std::string file_name_;
    std::size_t offset_ = 0;
    Token next_;
};

}  // namespace cueline::grammar
