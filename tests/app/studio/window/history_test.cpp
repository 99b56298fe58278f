// Random edits of every kind. It needs the studio's document, but no window.
#include "app/studio/editing/edits.h"
#include "app/studio/editing/posing.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/timing.h"
#include "app/studio/panels/fields.h"
#include "director/narration/conversation.h"
#include "director/state/vetoes.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// Makes one edit to a scene, as the studio's tools do. If there is nothing to make it on, it makes none.
struct Meddler {
    std::mt19937& random;
    scene::Scene& scene;
    const scene::Scene& before;
    const director::Performance& played;

    Sight sight() { return {before, played, {}, uniform(random, 0, played.take.duration())}; }
    Vec3 shift() { return {uniform(random, -1, 1), 0, uniform(random, -1, 1)}; }

    template <class List, class Act>
    void with_any(const List& list, Act act) {
        if (list.empty()) return;
        const std::size_t number = random() % list.size();
        act(list[number], number);
    }

    void draw() {
        with_any(played.tree.figures, [&](const grammar::Figure& figure, auto) {
            const std::array shapes{forward(0, 2), arch(0, 1, 0.4), wave_from(left_hand),
                                    ring({0, 0.9, 0}, 0.7, 180)};
            Points points = shapes[random() % shapes.size()];
            for (Vec3& point : points) point = figure.mark.to_world(point);
            add_stroke(scene, played.tree, played.stage, {.points = points});
        });
    }

    void reshape() {
        with_any(played.tree.motions, [&](const grammar::Motion& motion, auto) {
            const scene::Curve& ink = played.tree.readings[motion.stroke].ink;
            if (random() % 2 == 0)
                return redraw(scene, played.tree, motion.stroke, 0.3, 0.7,
                              {ink.at(0.3), ink.at(0.5) + 0.5 * shift(), ink.at(0.7)});
            with_any(handles_of(ink), [&](double share, auto) {
                move_handle(scene, played.tree, played.stage.set, motion.stroke, share, 0.5 * shift());
            });
        });
    }

    void retime() {
        const Lanes lanes = lanes_of(before, played);
        with_any(lanes.blocks, [&](const Block& block, auto) {
            const auto choice = random() % 3;
            if (!block.can_move) return;
            if (block.kind == Block::Kind::inserted && veto_for(played.stage, *block.step))
                return vetoes_of(scene, block.id)->push_back(*veto_for(played.stage, *block.step));
            if (choice == 0 && block.can_stretch)
                return stretch(scene, played, block, uniform(random, -1, 1));
            if (choice == 1 || block.kind == Block::Kind::inserted)
                return postpone(scene, played, block.id, uniform(random, -1, 1));
            with_any(lanes.blocks, [&](const Block& other, auto) {
                if (other.can_move && other.lane != block.lane && other.kind != Block::Kind::inserted)
                    tie(scene, played, block, block.end, other, other.start);
            });
        });
    }

    void fill_in(const std::string& id) {
        with_any(sheet_for(before, played, id).fields, [&](const Field& field, auto) {
            if (const auto* number = std::get_if<Field::Number>(&field.what))
                number->set(scene, std::clamp(uniform(random, 0.5, 2), number->least, number->greatest));
            if (const auto* flag = std::get_if<Field::Flag>(&field.what)) flag->set(scene, !flag->value);
            if (const auto* button = std::get_if<Field::Button>(&field.what)) button->set(scene, sight());
            if (const auto* choice = std::get_if<Field::Choice>(&field.what);
                choice != nullptr && field.label != "Role")
                with_any(choice->options,
                         [&](const auto& option, auto) { choice->set(scene, option.second); });
        });
    }

    void edit() {
        std::vector<std::string> ids;
        each_list(before, [&](const auto& list) {
            for (const auto& entry : list) ids.push_back(entry.id);
        });
        const Sight now = sight();
        switch (random() % 16) {
            case 0:
            case 1: return draw();
            case 2: return reshape();
            case 3:
            case 4:
            case 5: return retime();
            case 6:
                return with_any(played.stage.cast, [&](const auto& each, auto i) {
                    move_actor(scene, played.tree, i, {each.mark.at + shift(), uniform(random, -pi, pi)});
                });
            case 7:
                return with_any(before.props, [&](const auto& each, auto i) {
                    random() % 2 == 0
                        ? move_prop(scene, played.tree, i, {each.at + shift()})
                        : void(set_key(scene, played, key_for(now, i, each.at + shift(), {}), now.time));
                });
            case 8:
                return with_any(grips_of(now), [&](const Grip& grip, auto) {
                    set_key(scene, played, key_for(now, grip, grip.place + 0.2 * shift()), now.time);
                });
            case 9:
                if (const auto camera = frame_up(now, Framing(random() % 4), {}))
                    cut_to_new(scene, played, *camera, now.time);
                return;
            case 10:
                return with_any(before.actors, [&](const auto&, auto from) {
                    if (const auto to = random() % before.actors.size(); to != from)
                        copy_performance(scene, played, from, to);
                });
            case 11: return with_any(ids, [&](const std::string& id, auto) { fill_in(id); });
            case 12:
                return before.actors.size() < 3
                           ? void(add_actor(scene, {2 * shift()}))
                           : director::add_direction(scene, {.text = "say 'hello'", .at = now.time});
            default:
                return with_any(ids, [&](const std::string& id, auto) {
                    if (ids.size() > 16) remove_entries(scene, played, {id});
                });
        }
    }
};

}  // namespace

TEST_CASE("500 random edits undo to the first file, and redo to the last", "[history]") {
    const TemporaryFolder folder;
    Document document;
    QObject::connect(&document, &Document::failed, [](const QString& why) { FAIL_CHECK(why.toStdString()); });
    const auto saved = [&] {
        document.save_as(folder.path / "scene.cueline");
        return scene::read_bytes(folder.path / "scene.cueline");
    };
    document.reset(example("film"));
    const std::string first = saved();
    std::mt19937 random(7);
    while (document.history().count() < 500) {
        const Document::State state = document.state();
        document.edit("", [&](scene::Scene& scene, const auto&) {
            Meddler{random, scene, *state.scene, *state.performance}.edit();
        });
    }
    const std::string last = saved();
    const Document::State kept = document.state();
    REQUIRE(last != first);
    for (int i = 0; i < 500; ++i) document.undo();
    CHECK(saved() == first);
    for (int i = 0; i < 500; ++i) document.redo();
    CHECK(saved() == last);
    CHECK(same_take(document.performance().take, kept.performance->take));
}

TEST_CASE("an undo or a redo that fails says why, and leaves the history where it was", "[history]") {
    const TemporaryFolder folder;
    const auto rules = folder.path / "my.rules";
    const std::string good = scene::read_text(source_dir() / "grammar/sketch.rules");
    scene::write_file(rules, good);
    Document document;
    std::string said;
    QObject::connect(&document, &Document::failed, [&](const QString& why) { said = why.toStdString(); });
    REQUIRE(document.edit("", [&](scene::Scene& scene, const auto&) { scene.rules = rules.string(); }));
    REQUIRE(document.edit("", [](scene::Scene& scene, const auto&) { scene.rules.reset(); }));
    document.set_saved(true);

    std::filesystem::remove(rules);
    document.undo();
    CHECK(contains(said, "Nothing was undone: " + rules.string()));
    CHECK(document.history().index() == 2);
    CHECK(document.history().isClean());
    CHECK(!document.scene().rules);

    scene::write_file(rules, good);
    document.undo();
    CHECK(document.scene().rules == rules.string());
    document.undo();

    scene::write_file(rules, "} not rules");
    document.redo();
    CHECK(contains(said, "Nothing was redone: " + rules.string() + ":1:"));
    CHECK(document.history().index() == 0);
    CHECK(!document.scene().rules);
}

TEST_CASE("an edit that throws is reported, and is not made", "[history]") {
    Document document;
    std::string said;
    QObject::connect(&document, &Document::failed, [&](const QString& why) { said = why.toStdString(); });
    CHECK(!document.edit("", [](scene::Scene& scene, const auto&) {
        scene.seed = 3;
        throw std::logic_error("a slip");
    }));
    CHECK(said == "a slip");
    CHECK(document.scene().seed == 0);
    CHECK(document.history().count() == 0);
}

TEST_CASE("a field has the label, the range, the placeholder and the help of its key", "[history]") {
    Document document;
    document.reset(example("film"));
    const scene::Scene& scene = document.scene();
    const auto field = [&](const std::string& id, const char* label) {
        const Sheet sheet = sheet_for(scene, document.performance(), id);
        const auto found = std::ranges::find(sheet.fields, QString(label), &Field::label);
        REQUIRE(found != sheet.fields.end());
        return *found;
    };
    const Field height = field(scene.actors[0].id, "Height (m)");
    CHECK(std::get<Field::Number>(height.what).least == 0.3);
    CHECK(std::get<Field::Number>(height.what).greatest == 5);
    CHECK(height.tip == "How tall they are");
    CHECK(std::get<Field::Number>(field("", "Length (s)").what).otherwise == "until all is done");
    CHECK(std::holds_alternative<Field::Number>(field("", "Variation").what));
    CHECK(std::holds_alternative<Field::Number>(field(scene.shots[0].id, "Starts at (s)").what));
    CHECK(std::get<Field::Choice>(field(scene.actors[0].id, "Voice").what).options.size() == 5);
}
