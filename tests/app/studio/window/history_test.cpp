// Random edits of every kind. It needs the studio's document, but no window.
#include "app/studio/editing/action_line.h"
#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/board_edits.h"
#include "app/studio/editing/camera_keys.h"
#include "app/studio/editing/catalogue_pieces.h"
#include "app/studio/editing/copying.h"
#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/group_move.h"
#include "app/studio/editing/pasting.h"
#include "app/studio/editing/posing.h"
#include "app/studio/editing/reordering.h"
#include "app/studio/editing/repertoire.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/retiming.h"
#include "app/studio/editing/teaching.h"
#include "app/studio/editing/time_shifts.h"
#include "app/studio/editing/timing.h"
#include "app/studio/panels/fields.h"
#include "director/cover.h"
#include "director/narration/conversation.h"
#include "director/state/vetoes.h"
#include "scene/takes.h"
#include "tests/app/studio/window/user.h"
#include "tests/support/doodles.h"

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
    std::string subject;  ///< the id of the entry that the edit has drawn, bent or filled in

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
            scene::Stroke stroke{.points = points, .timing = scene::Timing(random() % 2)};
            for (std::size_t i = 0; i < points.size(); ++i)
                stroke.times.push_back(3.0 * double(i) / double(points.size()));
            subject = add_stroke(scene, played.tree, played.stage, stroke);
        });
    }

    void draw_line_of_action(const Sight& now, const Grip& through) {
        const Vec3 hips = played.take.hips(scene::ActorId(through.actor), now.time);
        std::vector<PenSample> samples;
        for (const Vec3& point : {hips, Vec3(hips + Vec3(0, 0.8, 0) + 0.3 * shift())})
            samples.push_back({now.camera.project(point)});
        if (const auto drawn = read_action_line(now, samples))
            set_key(scene, played, key_for(now, *drawn), now.time);
    }

    void sign() {
        const auto choice = random() % 4;
        if (choice == 0)
            return with_any(before.signs,
                            [&](const auto& each, auto) { forget_sign(scene, played, each.id); });
        const std::vector<Offer> offers = offers_of(played);
        const std::string as = offers[random() % offers.size()].as;
        for (std::size_t i = 0; choice == 1 && i < before.strokes.size(); ++i) {
            if (can_be_taught(played.tree, i)) return teach_sign(scene, played, i, as);
        }
        with_any(shown_figures(sight()), [&](const ShownFigure& figure, auto) {
            const Vec3 place = figure.mark.at + overhead;
            if (choice == 2) return void(give_action(scene, played, {figure, place}, as));
            const Doodle shape = UnsteadyHand(random()).draw(other_shapes().at("triangle"));
            add_stroke(scene, played.tree, played.stage, sign_over(figure, stood_up(shape, place)));
        });
    }

    void reshape() {
        with_any(played.tree.motions, [&](const grammar::Motion& motion, auto) {
            const scene::Curve& ink = played.tree.readings[motion.stroke].ink;
            subject = before.strokes[motion.stroke].id;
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

    void give_a_note() {
        const Rehearse rehearse = rehearsal_with(director::Assets::in_process());
        const double time = sight().time;
        const double seconds = uniform(random, 0.2, 2);
        switch (random() % 7) {
            case 0: return void(insert_time(scene, played, time, seconds, rehearse));
            case 1: return void(remove_time(scene, played, time, time + seconds, rehearse));
            case 2:
                return with_any(before.actors, [&](const scene::Actor& actor, auto) {
                    const std::string name = actor.name.value_or(actor.id);
                    director::add_direction(scene, {.text = name + ": Well.\n" + name + ": So.", .at = time});
                    anchor_direction(scene, std::string(scene.directions.back().id), rehearse);
                });
            case 3:
                return with_any(lanes_of(before, played).blocks, [&](const Block& block, auto) {
                    if (block.kind != Block::Kind::spoken) return;
                    change_alone(scene, played, block, rehearse, [&](const auto& now, const Block& line) {
                        slide(scene, now, line.id, seconds - 1, rehearse);
                    });
                });
            case 4:
                return with_any(played.tree.figures, [&](const grammar::Figure& figure, auto) {
                    if (seconds > 1.5)
                        return void(add_piece(scene, {.id = "Nobody#desk", .name = "Desk", .kind = "desk"},
                                              figure.mark));
                    studio::add_prop(scene, random() % 2 == 0 ? "chair" : "crate", figure.mark);
                });
            default:
                return with_any(lanes_of(before, played).blocks, [&](const Block& block, auto) {
                    const std::optional<BeatRow> row = row_with(before, played, block);
                    const std::size_t place = row ? random() % row->beats.size() : 0;
                    if (row && place != row->held) move_beat(scene, played, *row, place, rehearse);
                });
        }
    }

    void fill_in(const std::string& id) {
        subject = id;
        with_any(sheet_for(before, played, id).fields, [&](const Field& field, auto) {
            if (const auto* number = std::get_if<Field::Number>(&field.what))
                number->set(scene, std::clamp(uniform(random, 0.5, 2), number->least, number->greatest));
            if (const auto* flag = std::get_if<Field::Flag>(&field.what)) flag->set(scene, !flag->value);
            if (const auto* list = std::get_if<Field::Checklist>(&field.what))
                with_any(list->items,
                         [&](const auto& item, auto) { list->set(scene, {item.first, !item.second}); });
            if (const auto* button = std::get_if<Field::Button>(&field.what)) button->set(scene, sight());
            if (const auto* choice = std::get_if<Field::Choice>(&field.what);
                choice != nullptr && field.label != "Role")
                with_any(choice->options,
                         [&](const auto& option, auto) { choice->set(scene, option.second); });
        });
    }

    void change_the_board() {
        const double time = sight().time;
        with_any(whole_board(before, played), [&](const director::Beat& beat, auto) {
            switch (random() % 5) {
                case 0: return add_panel(scene, played, time);
                case 1: return caption_panel(scene, played, beat, "At last.");
                case 2: return move_panel(scene, played, beat, time);
                case 3: return drop_panel(scene, played, beat);
                default: return restore_dropped_panels(scene);
            }
        });
    }

    void manage_takes() {
        const auto choice = random() % 4;
        if (choice == 0 && before.takes.size() < 4) return keep_take(scene, fresh_take_name(scene));
        with_any(before.takes, [&](const scene::KeptScene& take, auto) {
            if (choice == 1) switch_take(scene, take.name);
            if (choice == 2) rename_take(scene, take.name, fresh_take_name(scene));
            if (choice == 3 && before.takes.size() > 1) delete_take(scene, take.name);
        });
    }

    /// Moves a few entries together, or duplicates them.
    void take_several(const std::vector<std::string>& ids) {
        std::vector<std::string> some;
        for (int i = 0; i < 3; ++i) with_any(ids, [&](const std::string& id, auto) { some.push_back(id); });
        if (some.empty()) return;
        if (ids.size() > 24 || random() % 2 == 0) return move_together(scene, played, some, shift());
        paste_entries(scene, played, copy_entries(before, played, some).text);
    }

    void edit() {
        if (random() % 12 == 0) return manage_takes();
        std::vector<std::string> ids;
        each_list(before, [&](const auto& list) {
            for (const auto& entry : list) ids.push_back(entry.id);
        });
        if (random() % 12 == 0) return take_several(ids);
        if (random() % 6 == 0) return give_a_note();
        if (random() % 16 == 0) return change_the_board();
        const Sight now = sight();
        switch (random() % 16) {
            case 0:
            case 1: return random() % 2 == 0 ? draw() : sign();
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
                    if (random() % 2 == 0) return draw_line_of_action(now, grip);
                    set_key(scene, played, key_for(now, grip, grip.place + 0.2 * shift()), now.time);
                });
            case 9:
                switch (random() % 5) {
                    case 0: return director::cover(scene, played, director::Assets::in_process());
                    case 1: return void(cut_to(scene, played, camera_at_the_view(now), now.time));
                    case 2:
                        return with_any(played.film.cuts, [&](const director::Cut& cut, auto) {
                            view::Camera moved = now.camera;
                            moved.focus += shift();
                            if (!played.film.cameras[cut.camera].framed) key_camera(scene, now, cut.camera);
                            if (!cut.direction) reframe(scene, now, cut, moved);
                        });
                    default:
                        if (const auto frame = frame_up(now, Framing(random() % 6), {}))
                            cut_to(scene, played, *frame, now.time);
                        return;
                }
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

TEST_CASE("after any edit, a stroke that it did not concern keeps its reading", "[history]") {
    Document document;
    QObject::connect(&document, &Document::failed, [](const QString& why) { FAIL_CHECK(why.toStdString()); });
    std::mt19937 random(11);
    for (const char* name : {"kitchen", "duel", "chase", "film"}) {
        for (int edit = 0; edit < 60; ++edit) {
            if (edit % 12 == 0) document.reset(example(name));
            const auto [old, was] = document.state();
            std::string subject;
            document.edit("", [&, old = old, was = was](scene::Scene& scene, const auto&) {
                Meddler meddler{random, scene, *old, *was};
                meddler.edit();
                subject = meddler.subject;
            });
            const grammar::ParseTree& tree = document.performance().tree;
            for (std::size_t i = 0; i < old->strokes.size(); ++i) {
                const std::string& id = old->strokes[i].id;
                const std::optional<std::size_t> now = find_stroke(document.scene(), id);
                if (!now || id == subject || was->tree.readings[i].label.empty()) continue;
                // A new stroke may be given the id of one that the same edit deleted.
                const scene::Stroke& newest = document.scene().strokes.back();
                if (newest.id == id && newest.points.size() != old->strokes[i].points.size()) continue;
                CAPTURE(name, edit, id, subject, tree.readings[*now].reason);
                CHECK(tree.readings[*now].label == was->tree.readings[i].label);
            }
        }
    }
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
