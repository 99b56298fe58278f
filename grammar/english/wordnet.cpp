#include "grammar/english/wordnet.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <mutex>

#include "scene/diagnostic.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::grammar::wordnet {
namespace {

std::string name_of(WordClass word_class) {
    return std::array{"noun", "verb", "adj", "adv"}.at(std::size_t(word_class));
}

std::string_view file_called(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::string> files;
    const std::scoped_lock lock(mutex);
    if (const auto known = files.find(name); known != files.end()) return known->second;
    const std::filesystem::path file = std::filesystem::path(CUELINE_WORDNET) / name;
    if (!std::filesystem::exists(file))
        throw scene::FileError(file.string(),
                               "is missing; English needs WordNet, which is Debian's wordnet-base");
    return files[name] = scene::read_bytes(file);
}

std::string_view line_at(std::string_view text, std::size_t start) {
    start = std::min(start, text.size());
    return text.substr(start, text.find('\n', start) - start);
}

/// Those that start so, in a file whose lines are sorted.
std::vector<std::string_view> lines_starting(std::string_view text, const std::string& start) {
    std::size_t low = 0;
    for (std::size_t high = text.size(); low < high;) {
        const std::size_t half = (low + high) / 2;
        const std::size_t middle = half == 0 ? 0 : text.rfind('\n', half - 1) + 1;
        const std::string_view line = line_at(text, middle);
        line < start ? low = middle + line.size() + 1 : high = middle;
    }
    std::vector<std::string_view> lines;
    for (; line_at(text, low).starts_with(start); low += lines.back().size() + 1)
        lines.push_back(line_at(text, low));
    return lines;
}

std::vector<std::string_view> fields_of(std::string_view line) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
        end = std::min(line.find(' ', start), line.size());
        if (end > start) fields.push_back(line.substr(start, end - start));
    }
    return fields;
}

std::size_t count_in(std::string_view field, int base = 10) {
    std::size_t count = 0;
    std::from_chars(field.data(), field.data() + field.size(), count, base);
    return count;
}

WordClass class_marked(char letter) {
    return letter == 'n'   ? WordClass::noun
           : letter == 'v' ? WordClass::verb
           : letter == 'r' ? WordClass::adverb
                           : WordClass::adjective;
}

}  // namespace

std::vector<Sense> Entry::linked(std::string_view symbol) const {
    std::vector<Sense> senses;
    for (const auto& [its_symbol, sense] : links) {
        if (its_symbol == symbol) senses.push_back(sense);
    }
    return senses;
}

std::vector<Sense> senses_of(std::string_view word, WordClass word_class) {
    std::vector<Sense> senses;
    if (word.empty() || word.find(' ') != word.npos) return senses;
    for (const std::string_view line :
         lines_starting(file_called("index." + name_of(word_class)), std::string(word) + ' ')) {
        const std::vector<std::string_view> fields = fields_of(line);
        for (std::size_t i = fields.size() - count_in(fields.at(2)); i < fields.size(); ++i)
            senses.push_back({word_class, count_in(fields[i])});
    }
    return senses;
}

Entry entry_for(Sense sense) {
    const std::string_view line = line_at(file_called("data." + name_of(sense.word_class)), sense.offset);
    const std::vector<std::string_view> fields = fields_of(line.substr(0, line.find('|')));
    Entry entry{.topic = int(count_in(fields.at(1)))};
    std::size_t next = 4;
    for (std::size_t words = count_in(fields.at(3), 16); words > 0; --words, next += 2)
        entry.words.push_back(scene::lowered(fields.at(next).substr(0, fields.at(next).find('('))));
    for (std::size_t links = count_in(fields.at(next++)); links > 0; --links, next += 4)
        entry.links.emplace_back(fields.at(next),
                                 Sense{class_marked(fields.at(next + 2)[0]), count_in(fields.at(next + 1))});
    return entry;
}

std::vector<std::string> irregular_bases_of(std::string_view word, WordClass word_class) {
    std::vector<std::string> bases;
    for (const std::string_view line :
         lines_starting(file_called(name_of(word_class) + ".exc"), std::string(word) + ' ')) {
        const std::vector<std::string_view> fields = fields_of(line);
        bases.insert(bases.end(), fields.begin() + 1, fields.end());
    }
    return bases;
}

int uses_of(std::string_view word, WordClass word_class) {
    int uses = 0;
    for (const std::string_view line : lines_starting(file_called("cntlist.rev"), std::string(word) + '%')) {
        // The classes are numbered from 1, and 5 is for more adjectives.
        const int number = line[word.size() + 1] - '1';
        if ((number == 4 ? WordClass::adjective : WordClass(number)) == word_class)
            uses += int(count_in(fields_of(line).back()));
    }
    return uses;
}

}  // namespace cueline::grammar::wordnet
