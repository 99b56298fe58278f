#include "motionlib/formats/fbx_syntax.h"

#include <bit>
#include <charconv>

#include <fmt/format.h>
#include <stb/stb_image.h>

#include "motionlib/formats/model_file.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib::fbx {
namespace {

using Value = decltype(Record::values)::value_type;

constexpr std::string_view separators = " \t\r\n,";

/// Bytes, or 0 for a letter that stands for no number. An array's letter is the small one.
std::size_t width_of(char type) {
    const auto is_in = [type](std::string_view letters) { return letters.find(type) != letters.npos; };
    return is_in("LlDd") ? 8 : is_in("IiFf") ? 4 : is_in("Y") ? 2 : is_in("BbCcZ") ? 1 : 0;
}

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t bits = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) bits = bits << 8 | std::uint8_t(bytes[i]);
    return bits;
}

Value unpacked(char type, std::string_view bytes) {
    const std::uint64_t bits = little_endian(bytes);
    if (type == 'D' || type == 'd') return std::bit_cast<double>(bits);
    if (type == 'F' || type == 'f') return double(std::bit_cast<float>(std::uint32_t(bits)));
    const std::size_t spare = 64 - 8 * bytes.size();
    return std::int64_t(bits << spare) >> spare;
}

double as_number(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return double(*whole);
    return std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
}

class BinaryParser {
public:
    BinaryParser(std::string_view bytes, const std::string& file) : bytes_(bytes), file_(file) {}

    Record run() {
        take(23);  // the signature
        offset_width_ = little_endian(take(4)) >= 7500 ? 8 : 4;
        Record root;
        read_children(root, bytes_.size(), 0);
        return root;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw scene::FileError(file_, fmt::format("is damaged at byte {}: {}", at_, cause));
    }

    std::string_view take(std::size_t count) {
        if (count > bytes_.size() - at_) fail("it ends too soon");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    Value read_value() {
        const char type = take(1)[0];
        if (type == 'S' || type == 'R') return take(little_endian(take(4)));
        if (width_of(type) == 0) fail("a value is of no known type");
        if (type < 'a') return unpacked(type, take(width_of(type)));
        return Array{.type = type,
                     .count = little_endian(take(4)),
                     .is_deflated = little_endian(take(4)) != 0,
                     .bytes = take(little_endian(take(4)))};
    }

    void read_children(Record& parent, std::size_t parent_end, std::size_t depth) {
        if (depth > model_limits::nesting) fail("its records are nested too deep");
        while (at_ < parent_end) {
            const std::size_t end = little_endian(take(offset_width_));
            if (end == 0) return;  // a record of zeros ends a list
            const std::size_t count = little_endian(take(offset_width_));
            take(offset_width_);  // the length of the values
            Record& record = parent.children.emplace_back(Record{take(little_endian(take(1)))});
            while (record.values.size() < count) record.values.push_back(read_value());
            read_children(record, end, depth + 1);
            if (end < at_ || end > parent_end) fail("a record is not as long as it says");
            at_ = end;
        }
    }

    std::string_view bytes_;
    const std::string& file_;
    std::size_t at_ = 0;
    std::size_t offset_width_ = 4;
};

class TextParser {
public:
    TextParser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    Record run() {
        if (text_.starts_with("\xef\xbb\xbf")) at_ = 3;  // a byte-order mark
        Record root;
        read_children(root, 0);
        return root;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw scene::FileError(file_, scene::place_of(text_, at_), cause);
    }

    /// The next character that counts, or 0 at the end.
    char peek() {
        for (;; at_ = text_.find('\n', at_)) {
            at_ = std::min(text_.find_first_not_of(separators, at_), text_.size());
            if (at_ == text_.size()) return 0;
            if (text_[at_] != ';') return text_[at_];
        }
    }

    /// What lies between the next `open` and the `close` after it.
    std::string_view take_between(char open, char close) {
        const std::size_t first = std::min(text_.find(open, at_), text_.size()) + 1;
        const std::size_t end = text_.find(close, first);
        if (end == text_.npos) fail(fmt::format("this has no closing {}", close));
        at_ = end + 1;
        return text_.substr(first, end - first);
    }

    static Value value_of(std::string_view word) {
        std::int64_t whole = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), whole);
        if (error == std::errc() && end == word.data() + word.size()) return whole;
        const std::optional<double> number = scene::number_in(word);
        return number ? Value(*number) : Value(word);
    }

    void read_children(Record& parent, std::size_t depth) {
        if (depth > model_limits::nesting) fail("its records are nested too deep");
        const auto record = [&]() -> Record& {
            if (parent.children.empty()) fail("expected a name and a colon");
            return parent.children.back();
        };
        for (char next = peek(); next != 0; next = peek()) {
            if (next == '{' || next == '}') {
                ++at_;
                if (next == '}') return;
                read_children(record(), depth + 1);
            } else if (next == '"') {
                record().values.emplace_back(take_between('"', '"'));
            } else if (next == '*') {  // as in "*3 { a: 1,2,3 }"
                const std::string_view inside = take_between('{', '}');
                record().values.emplace_back(Array{.bytes = inside.substr(inside.find(':') + 1)});
            } else {
                const std::string_view word =
                    text_.substr(at_, text_.find_first_of(" \t\r\n,;:{}", at_) - at_);
                at_ += word.size();
                if (peek() == ':') {
                    ++at_;
                    parent.children.push_back({word});
                } else {
                    record().values.push_back(value_of(word));
                }
            }
        }
    }

    std::string_view text_;
    const std::string& file_;
    std::size_t at_ = 0;
};

}  // namespace

const Record& Record::operator[](std::string_view child) const {
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

std::int64_t Record::integer(std::size_t place) const {
    const auto* value = place < values.size() ? std::get_if<std::int64_t>(&values[place]) : nullptr;
    return value != nullptr ? *value : 0;
}

double Record::number(std::size_t place) const {
    return place < values.size() ? as_number(values[place]) : 0;
}

std::string_view Record::text(std::size_t place) const {
    const auto* value = place < values.size() ? std::get_if<std::string_view>(&values[place]) : nullptr;
    return value != nullptr ? *value : std::string_view();
}

Record parse(std::string_view bytes, const std::string& file) {
    return bytes.starts_with("Kaydara FBX Binary") ? BinaryParser(bytes, file).run()
                                                   : TextParser(bytes, file).run();
}

std::vector<double> numbers_of(const Record& record, const std::string& file) {
    const auto* array = record.values.empty() ? nullptr : std::get_if<Array>(&record.values[0]);
    if (array == nullptr) return {};
    const auto damage = [&] {
        return scene::FileError(file, fmt::format("is damaged: a {} holds no list of numbers", record.name));
    };
    std::vector<double> numbers;
    std::string_view bytes = array->bytes;
    if (array->type == 0) {
        for (std::size_t at = 0, end = 0; (at = bytes.find_first_not_of(separators, end)) != bytes.npos;) {
            end = bytes.find_first_of(separators, at);
            const std::optional<double> number = scene::number_in(bytes.substr(at, end - at));
            if (!number) throw damage();
            numbers.push_back(*number);
        }
        return numbers;
    }
    const std::size_t width = width_of(array->type);
    std::string inflated;
    if (array->is_deflated) {
        inflated.resize(std::min(array->count * width, scene::most_model_bytes));
        const int size =
            stbi_zlib_decode_buffer(inflated.data(), int(inflated.size()), bytes.data(), int(bytes.size()));
        bytes = {inflated.data(), std::size_t(std::max(size, 0))};
    }
    if (bytes.size() != array->count * width) throw damage();
    for (std::size_t at = 0; at < bytes.size(); at += width)
        numbers.push_back(as_number(unpacked(array->type, bytes.substr(at, width))));
    return numbers;
}

}  // namespace cueline::motionlib::fbx
