#include <fstream>

#include "grammar/english/completion.h"
#include "grammar/english/listener.h"
#include "scene/text.h"
#include "tests/support/sketching.h"

namespace cueline::test {
namespace {

using namespace grammar;

/// A meaning in the notation of sentences.txt.
struct Notation {
    const scene::Stage& stage;
    Words words;

    void add(const std::optional<Referent>& referent, std::string_view before = "") {
        if (!referent || referent->candidates.empty()) return;
        constexpr std::array picks{"", "any", "farthest", "every", "held", "cause"};
        words.insert(words.end(), {std::string(before), picks.at(std::size_t(referent->pick))});
        add(referent->qualities);
        Words ids;
        for (const auto [sort, number] : referent->candidates) {
            ids.push_back(sort == Entity::Sort::actor  ? stage.cast[number].id
                          : sort == Entity::Sort::prop ? stage.set.props[number].id
                                                       : stage.set.rooms[number].id);
        }
        if (referent->pick != Referent::Pick::held) words.push_back(fmt::format("{}", fmt::join(ids, "|")));
        if (referent->by) add(*referent->by, "by");
    }

    void add(const std::vector<Quality>& qualities) {
        for (const Quality& each : qualities) words.push_back((each.truth ? "" : "!") + each.key);
    }

    void add(const Command& command) {
        words.push_back(command.gait.value_or(command.action));
        add(command.object);
        add(command.goal, scene::name_of(command.relation));
        add(command.from, "from");
        if (command.bearing) words.emplace_back(scene::name_of(*command.bearing));
        for (const auto& [value, unit] : {std::pair(command.metres, "{:g}m"),
                                          {command.steps, "{:g}steps"},
                                          {command.degrees, "{:g}deg"},
                                          {command.seconds, "{:g}s"},
                                          {command.speed, "speed={:g}"},
                                          {command.energy, "energy={:g}"}}) {
            if (value) words.push_back(fmt::format(fmt::runtime(unit), *value));
        }
        if (command.course.shape != Course::Shape::straight)
            words.emplace_back(scene::name_of(command.course.shape));
        if (command.course.side)
            words.push_back(fmt::format("bending {}", scene::name_of(*command.course.side)));
        if (command.is_mimed) words.emplace_back("mimed");
        if (command.is_unseen) words.emplace_back("unseen");
        if (command.times > 1) words.push_back(fmt::format("x{}", command.times));
        if (!command.text.empty()) words.push_back('"' + command.text + '"');
        for (const Command& other : command.meanwhile) words.emplace_back("while"), add(other);
    }

    void add(const Condition& condition) {
        add(condition.subject);
        if (condition.qualities.empty()) words.emplace_back(scene::name_of(condition.test));
        add(condition.qualities);
        words.push_back(condition.action);
        add(condition.object);
    }

    void add(const Question& question) {
        words.push_back(fmt::format("? {}", scene::name_of(question.sort)));
        add(question.about);
        if (question.condition) add(*question.condition);
        if (question.deed) add(*question.deed);
    }

    void add(const StandingOrder& order) {
        words.emplace_back(order.once ? "once" : "when");
        add(order.when);
        std::erase(words, "");
        words.back() += ':';
        for (const Command& command : order.commands) add(command);
    }

    void add(const Ban& ban) {
        words.emplace_back(ban.lifts ? "lift" : "ban");
        if (ban.deed) add(*ban.deed);
    }
};

const scene::Stage& house() {
    static const scene::Stage stage =
        director::cast(scene::load_scene(source_dir() / "tests/grammar/house.cueline").scene,
                       director::Assets::in_process())
            .stage;
    return stage;
}

std::string meaning_of(const Understanding& heard) {
    Words parts;
    for (const Order& order : heard.orders) {
        Notation notation{house(), {order.actor > 0 ? house().cast[order.actor].id + ":" : ""}};
        if (order.after) notation.words.push_back(fmt::format("after #{}", *order.after + 1));
        std::visit([&](const auto& meaning) { notation.add(meaning); }, order.meaning);
        std::erase(notation.words, "");
        parts.push_back(fmt::format("{}", fmt::join(notation.words, " ")));
    }
    for (const PassedOver& passed : heard.passed) parts.push_back(fmt::format("not \"{}\"", passed.words));
    return heard.objection + fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<std::pair<std::string, std::string>> sentences() {
    std::vector<std::pair<std::string, std::string>> all;
    std::ifstream file(source_dir() / "tests/grammar/sentences.txt");
    for (std::string line; std::getline(file, line);) {
        if (const std::size_t arrow = line.find(" => "); arrow != line.npos)
            all.emplace_back(line.substr(0, arrow), line.substr(arrow + 4));
    }
    return all;
}

std::string with_line_breaks(std::string text) {
    std::ranges::replace(text, '/', '\n');
    return text;
}

TEST_CASE("sentences mean what they say") {
    REQUIRE(sentences().size() >= 150);
    for (const auto& [sentence, meaning] : sentences()) {
        CAPTURE(sentence);
        const Understanding heard = Listener(house()).hear(with_line_breaks(sentence));
        if (meaning[0] == '!') {
            CHECK(heard.orders.empty());
            CHECK_THAT(heard.objection, Catch::Contains(meaning.substr(1)));
        } else {
            CHECK(meaning_of(heard) == meaning);
        }
    }
}

TEST_CASE("what is not understood leaves no trace in the talk") {
    Listener listener(house());
    listener.hear("open the door");
    CHECK(listener.hear("Bob, frobnicate the bed.").orders.empty());
    CHECK(meaning_of(listener.hear("close it")) == "close door");
}

TEST_CASE("a synonym is named, and a way of doing something is doubted too") {
    const Understanding synonym = Listener(house()).hear("Ada saunters to the drum");
    CHECK(synonym.corrections == Words{"\"saunters\" as \"strolls\""});
    CHECK(synonym.doubts.empty());
    CHECK(Listener(house()).hear("Ada limps to the drum").doubts ==
          Words{"\"limps\" is played as a plain \"walk\""});
}

TEST_CASE("a word that is being typed is finished with what could stand there") {
    const Lexicon lexicon(house());
    CHECK(completions_of("Bo", lexicon).front() == "Bob");
    CHECK(completions_of("Bob, shru", lexicon) == Words{"Bob, shrug"});
    CHECK(completions_of("walk to the di", lexicon).front() == "walk to the dining table");
    CHECK(completions_of("a person walks in a zigz", lexicon) == Words{"a person walks in a zigzag"});
    CHECK(std::ranges::count(completions_of("open the ", lexicon), "open the door") == 1);
    CHECK(completions_of("Bob, dr", lexicon).front() != "Bob, drum");
    CHECK(completions_of("open the shru", lexicon).empty());
    CHECK(completions_of("ADA: Bo", lexicon).empty());
    CHECK(completions_of("say Bo", lexicon).empty());
}

TEST_CASE("any jumble of sentences is either understood or objected to") {
    std::mt19937 random(6);
    const auto all = sentences();
    Listener listener(house());
    for (int i = 0; i < 1500; ++i) {
        const std::string& first = all[random() % all.size()].first;
        const std::string& second = all[random() % all.size()].first;
        std::string text = first.substr(0, first.find(' ', random() % first.size()));
        text += second.substr(random() % second.size());
        CAPTURE(text);
        const Understanding heard = listener.hear(text);
        REQUIRE(heard.orders.empty() != heard.objection.empty());
    }
}

}  // namespace
}  // namespace cueline::test
