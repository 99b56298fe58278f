#include "director/load/furniture/piece_names.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/text.h"

namespace cueline::director::furniture {
namespace {

/// Lower is better; none if the piece does not have the word.
std::optional<int> rank_of(const Piece& piece, std::string_view word) {
    const std::array fields{
        std::vector{noun_phrase(piece).back()}, plain_words(piece.name),
        plain_words(fmt::format("{} {}", piece.kind, fmt::join(piece.tags, " "))),
        plain_words(fmt::format("{} {} {}", piece.category, piece.id, piece.credit.author))};
    const auto is_it = [&](const std::string& each) {
        return each == word || each + "s" == word || each + "es" == word ||
               (each.ends_with('s') && each.substr(0, each.size() - 1) == word);
    };
    const auto begins_so = [&](const std::string& each) { return each.starts_with(word); };
    for (int field = 0; field < std::ssize(fields); ++field) {
        if (std::ranges::any_of(fields[field], is_it)) return 2 * field;
        if (std::ranges::any_of(fields[field], begins_so)) return 2 * field + 3;
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> plain_words(std::string_view text) {
    std::string letters = scene::folded(text);
    std::ranges::replace_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
    std::istringstream stream(letters);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> noun_phrase(const Piece& piece) {
    std::vector<std::string> words =
        plain_words(piece.name.substr(0, std::min(piece.name.find(','), piece.name.find(" - "))));
    if (words.empty()) return {"piece"};
    const auto ends_it = [](const std::string& word) {
        return scene::is_digit(word[0]) || word == "with" || word == "on" || word == "under" || word == "and";
    };
    words.erase(std::find_if(words.begin() + 1, words.end(), ends_it), words.end());
    return words;
}

std::string name_in_a_sentence(const Piece& piece) {
    const std::string small = scene::lowered(piece.name);
    return scene::capitalised(small) == piece.name ? small : piece.name;
}

std::vector<const Piece*> search(const Catalogue& catalogue, std::string_view query) {
    const std::vector<std::string> words = plain_words(query);
    std::multimap<int, const Piece*> ranked;
    for (const Piece& piece : catalogue.pieces) {
        std::optional<int> total = 0;
        for (auto word = words.begin(); total && word != words.end(); ++word) {
            const std::optional<int> rank = rank_of(piece, *word);
            total = rank ? std::optional(*total + *rank) : std::nullopt;
        }
        if (total) ranked.emplace(piece.id == query ? -1 : *total, &piece);
    }
    std::vector<const Piece*> found;
    for (const auto& [rank, piece] : ranked) found.push_back(piece);
    return found;
}

}  // namespace cueline::director::furniture
