// Every action's example, as its file gives it; and what falls, throws, two people and `starts` do besides.
#include "director/load/example_scene.h"
#include "motionlib/actions/action_files.h"
#include "motionlib/body/rig.h"
#include "motionlib/body/sockets.h"
#include "scene/files.h"
#include "tests/support/acts.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"
#include "tests/support/people.h"
#include "tests/support/rigs.h"

using namespace cueline;
using namespace cueline::test;

namespace {

constexpr double half_a_hand = 0.025;  // metres thick

/// From the skin of the nearer hand to the place that the file names, on either side of the body.
double gap_of(const director::Performance& played, const scene::Action::Contact& contact, double time) {
    const std::size_t toucher = contact.is_the_partners ? 1 : 0;
    const Portrait hands(played, toucher, time);
    const Portrait touched(played, 1 - toucher, time);
    const motionlib::Body& body = played.take.body(toucher);
    double gap = HUGE_VAL;
    for (const motionlib::Side side : motionlib::both_sides) {
        const bool is_a_hand = contact.socket == scene::Socket::hand;
        const Vec3 place =
            socket_place(played.take.body(1 - toucher), touched.pose, contact.socket, side, is_a_hand).frame *
            motionlib::sided(side, Vec3(contact.offset * body.stature));
        if (contact.is_the_face)
            return (socket_place(body, hands.pose, scene::Socket::face, side, false).frame.position - place)
                       .norm() -
                   2 * half_a_hand;
        for (const int wrist : {joint::left_hand, joint::right_hand})
            gap = std::min(gap, scene::Curve({hands.frames[wrist].position, hands.frames[wrist + 1].position})
                                    .nearest(place)
                                    .distance);
    }
    return gap - half_a_hand;
}

/// Who has the prop as the step starts and once it is over, and that it is in their hand.
void check_attachments(const scene::Action& action, const director::Performance& played,
                       const director::Step& step) {
    const scene::Action::Effects& effects = action.effects;
    const auto prop = std::ranges::find_if(
        played.stage.set.props, [](const scene::StagedProp& it) { return it.kind->is("portable"); });
    if (!action.prop || prop == played.stage.set.props.end()) return;
    const auto holder_at = [&](double time) {
        const scene::PropPose pose =
            played.take.prop(std::size_t(prop - played.stage.set.props.begin()), time);
        if (!pose.parent) return -1;
        const Portrait holder(played, *pose.parent, time);
        CHECK(std::min((holder.frames[joint::left_hand].position - pose.mark.at).norm(),
                       (holder.frames[joint::right_hand].position - pose.mark.at).norm()) <
              0.12 + prop->size.maxCoeff());
        return int(*pose.parent);
    };
    const bool is_left = effects.lets_go || action.motion.generator == scene::Generator::put_down;
    if (action.prop->is_held) CHECK(holder_at(step.start + 0.01) == 0);
    if (effects.takes_over) CHECK(holder_at(step.start + 0.01) == 1);
    CHECK(holder_at(played.take.duration()) == (effects.hands_over || effects.caught ? 1 : is_left ? -1 : 0));
}

const director::Step& step_of(const scene::Action& action, const director::Performance& played) {
    const auto step =
        std::ranges::find_if(played.steps.rbegin(), played.steps.rend(), [&](const director::Step& it) {
            return it.action == action.name && it.actor == director::ActorId(0);
        });
    REQUIRE(step != played.steps.rend());
    return *step;
}

void check_example(const scene::Action& action, const director::Performance& played) {
    REQUIRE(played.diagnostics.empty());
    const director::Step& step = step_of(action, played);
    const Finding deepest = deepest_joint(played);
    const Finding leap = greatest_leap(played);
    const Finding slide = longest_slide(played);
    CAPTURE(deepest.what, leap.what, slide.what);
    CHECK(slide.metres < 0.03);
    CHECK(deepest.metres < 0.03);
    CHECK(leap.metres < 0.1);
    if (action.effects.posture) CHECK(played.endings[0].posture == *action.effects.posture);
    if (action.partner && action.partner->ends) CHECK(played.endings[1].posture == *action.partner->ends);
    if (action.partner) {
        const auto [depth, where] = deepest_in_each_other(played, {step.start, step.end});
        CAPTURE(where);
        CHECK(depth < 0.03);
    }
    check_attachments(action, played, step);
    for (const scene::Action::Contact& contact : action.contacts) {
        if (contact.on == scene::Action::Contact::Target::partner)
            CHECK(gap_of(played, contact, moment_of(step, contact.from.name)) < 0.03);
    }
}

}  // namespace

TEST_CASE(
    "every action's example is done by three bodies and a rig, in touch, planted, in the clear and without a "
    "pop",
    "[slow]") {
    director::Assets rigs([](const std::filesystem::path& /*file*/) { return make_rig({.arm_drop = 0.7}); });
    const TemporaryFolder folder;
    scene::write_file(folder.path / "rig.glb", "the reader above stands in for it");
    const scene::ActionLibrary& actions = *motionlib::built_in_actions();
    for (const scene::ActionId id : actions.ids()) {
        if (!actions[id].is_a_step() || actions[id].serves == scene::Need::playing_clips) continue;
        for (const double height : {1.5, 1.75, 1.95, 1.8}) {
            DYNAMIC_SECTION(actions[id].name << " at " << height) {
                scene::Scene scene = director::example_scene(actions[id]);
                scene.actors[0].height = height;
                if (height == 1.8) scene.actors[0].model = (folder.path / "rig.glb").string();
                check_example(actions[id], director::perform(scene, rigs));
            }
        }
    }
}

TEST_CASE("a child and a tall adult touch each other in every action for two, and stay out of each other",
          "[slow]") {
    const scene::ActionLibrary& actions = *motionlib::built_in_actions();
    for (const scene::ActionId id : actions.ids()) {
        const scene::Action& action = actions[id];
        if (action.contacts.empty() || !action.partner) continue;
        for (const std::size_t child : {0, 1}) {
            if (child == 0 && action.partner->is_carried) continue;
            DYNAMIC_SECTION(action.name << " at " << child) {
                scene::Scene scene = director::example_scene(action);
                scene.actors[child].height = 1.2;
                scene.actors[1 - child].height = 1.9;
                const Played played(scene);
                REQUIRE(played.diagnostics.empty());
                const director::Step& step = step_of(action, played);
                const auto [depth, what] = deepest_in_each_other(played, {step.start, step.end});
                CAPTURE(what);
                CHECK(depth < 0.05);
                for (const scene::Action::Contact& contact : action.contacts) {
                    if (contact.on != scene::Action::Contact::Target::partner) continue;
                    const double time = moment_of(step, contact.from.name);
                    CHECK(std::min(gap_of(played, contact, time),
                                   gap_to_the_other(played, contact.is_the_partners ? 1 : 0, time) -
                                       half_a_hand) < 0.05);
                }
            }
        }
    }
}

TEST_CASE("a pose lasts until its limbs have something else to do") {
    const Played played(told("Ada, cross your arms, nod, wait 4 seconds, then walk forward 2 metres"));
    CHECK(played.at(joint::right_hand, played.steps[2].end - 1).x() > 0);
    CHECK(played.at(joint::right_hand, played.steps[3].start + 1.5).x() < -0.15);
    const Played briefly(told("Ada, cross your arms for 3 seconds"));
    CHECK(briefly.take.duration() == Approx(3).margin(0.05));
    CHECK(briefly.at(joint::right_hand, 3.1).x() < -0.15);
}

TEST_CASE("an action's face takes the place of the mood's, for as long as it lasts") {
    scene::Scene scene = told("Ada, smile");
    scene.actors[0].mood = "sad";
    const Played played(scene);
    const scene::Face during = Portrait(played, 0, 0.9).expression.face;
    CHECK(during[scene::Feature::smile] > 0.9);
    CHECK(during[scene::Feature::frown] == 0);
    CHECK(Portrait(played, 0, played.take.duration()).expression.face[scene::Feature::frown] > 0.7);
}

TEST_CASE("a fall, a roll and a vault come out of a run without a stop") {
    const std::string deed = GENERATE("fall", "roll", "vault the wall");
    scene::Scene scene = told("Ada, run forward 6 metres and " + deed, sketch({}));
    add_prop(scene, "wall", {0, 0, deed == "vault the wall" ? 8.0 : 20.0});
    const Played played(scene);
    INFO(deed);
    REQUIRE(played.diagnostics.empty());
    const auto speed = [&](double t) {
        return (played.at(joint::hips, t + 0.05) - played.at(joint::hips, t)).z() / 0.05;
    };
    CHECK(least(played.over(1.5, played.steps.back().start + 0.4, speed)) > 0.9);
    CHECK(greatest_leap(played).metres < 0.1);
}

TEST_CASE("a vault is made on an empty hand") {
    scene::Scene scene = told("Ada, vault the wall", sketch({}));
    add_prop(scene, "wall", {0, 0, 3});
    const bool left_is_full = GENERATE(false, true);
    if (left_is_full) {
        add_prop(scene, "bag", {0.4, 0, 0.4});
        scene.directions[0].text = "Ada, pick up the bag with your left hand and vault the wall";
    }
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    const Vec3 wrist = played.at(left_is_full ? joint::right_hand : joint::left_hand,
                                 moment_of(played.steps.back(), "contact"));
    CHECK(wrist.y() == Approx(0.94).margin(0.03));
    CHECK(wrist.z() == Approx(3).margin(0.125));
}

TEST_CASE("a roll that has no room says so") {
    scene::Scene scene = told("Ada, roll", sketch({}));
    add_prop(scene, "wall", {0, 0, 1.5});
    CHECK_THAT(Played(scene).diagnostics.at(0).message, Catch::Contains("no room ahead"));
}

TEST_CASE("a thrown thing flies on a parabola, and is caught or comes to rest on what is there") {
    const Played caught(holding("ball", told("Ada, throw the ball to Bob")));
    REQUIRE(caught.actions() == Words{"throw", "catch"});
    const double flying = moment_of(caught.steps[0], "release") + 0.35;
    const auto middle = [&](double t) {
        return place_of_prop(caught, t).y() + (caught.take.prop(0, t).rotation() * Vec3(0, 0.08, 0)).y();
    };
    CHECK((middle(flying - 0.1) - 2 * middle(flying) + middle(flying + 0.1)) / 0.01 ==
          Approx(-9.81).margin(0.1));
    CHECK(!caught.take.prop(0, flying).parent);
    CHECK(caught.take.prop(0, caught.take.duration()).parent == director::ActorId(1));
    CHECK(most(caught.throughout([&](double t) {
              return (place_of_prop(caught, t + 0.01) - place_of_prop(caught, t)).norm() / 0.01;
          })) < 11);

    scene::Scene scene = holding("book", told("Ada, throw the book onto the table", sketch({})));
    add_prop(scene, "table", {2, 0, 3});
    const Played tabled(scene);
    CHECK(place_of_prop(tabled, tabled.take.duration()).isApprox(Vec3(2, 0.75, 3), 0.02));

    scene = holding("ball", told("Ada, throw the ball 8 metres", sketch({})));
    scene.rooms = {room("hall", -2, -2, 2, 3)};
    const Played walled(scene);
    CHECK(place_of_prop(walled, walled.take.duration()).z() == Approx(2.7).margin(0.25));

    const Played dropped(holding("ball", told("Ada, drop the ball", sketch({}))));
    CHECK(reversals(dropped.throughout([&](double t) { return place_of_prop(dropped, t).y(); }), 0.1) >= 2);
    CHECK(place_of_prop(dropped, dropped.take.duration()).y() == Approx(0).margin(0.001));
}

TEST_CASE("strokes touch, punch, shove, hug, kneel, vault and throw") {
    const auto at_bob = [](double height, double seconds) {
        scene::Scene scene = with_bob(sketch({line(right_hand, {0, height, 0.85})}), {0, 0, 0.95}, 180);
        for (std::size_t i = 0; i < scene.strokes[0].points.size(); ++i)
            scene.strokes[0].times.push_back(seconds * double(i) /
                                             double(scene.strokes[0].points.size() - 1));
        return Played(scene).tree.readings[0].label;
    };
    CHECK(at_bob(1.62, 1) == "touch");
    CHECK(at_bob(1.62, 0.2) == "punch");
    CHECK(at_bob(1.25, 0.2) == "shove");
    CHECK(Played(with_bob(sketch({ring({0, 1, 0.5}, 1, 350)}), {0, 0, 1}, 180)).tree.readings[0].label ==
          "hug");
    for (const double middle : {4.3, 4.7}) {
        scene::Scene meeting =
            with_bob(sketch({forward(0, 4), ring({0, 0, middle}, 1.2, 350)}), {0, 0, 5}, 180);
        CHECK(Played(meeting).step("s2").actor == scene::ActorId(0));
        meeting.strokes[1].on = {{"s1", 1}, scene::Part::feet};
        const Played met(meeting);
        CHECK(met.step("s2").action == "hug");
        CHECK(met.step("s2").start >= met.step("s1").end);
    }
    CHECK(Played(sketch({line({-0.1, 0.5, 0.03}, {-0.1, 0, 0.1})})).actions() == Words{"kneel"});

    const auto arch = [](const Vec3& from, const Vec3& to, double rise) {
        return traced(20, [=](double u) -> Vec3 {
            return from + u * (to - from) + Vec3(0, 4 * rise * u * (1 - u), 0);
        });
    };
    scene::Scene scene = sketch({forward(0, 4), arch({0, 0, 4}, {0, 0, 6}, 1), forward(6, 9)});
    add_prop(scene, "wall", {0, 0, 5});
    CHECK(Played(scene).actions() == Words{"walk", "vault", "walk"});

    const Played thrown(holding("ball", sketch({arch(right_hand, {0, 0, 5}, 1.2)})));
    CHECK(thrown.actions() == Words{"throw"});
    CHECK(place_of_prop(thrown, thrown.take.duration()).isApprox(Vec3(0, 0, 5), 0.02));
}

TEST_CASE("a path that ends in a scribble is a fall") {
    Points ink = forward(0, 4);
    const bool loops = GENERATE(false, true);
    for (int i = 1; i <= 9 && !loops; ++i) ink.emplace_back(i % 2 == 0 ? 0.3 : -0.3, 0, 4 + 0.06 * i);
    for (int i = 1; i <= 40 && loops; ++i)
        ink.emplace_back(0.25 * std::sin(i / 2.0), 0, 4.25 - 0.25 * std::cos(i / 2.0));
    const Played played(sketch({ink}));
    CHECK(played.actions() == Words{"walk", "fall"});
    CHECK(played.last(joint::head).y() < 0.4);
}

TEST_CASE("a fall that is pinned on a path comes at its end") {
    scene::Scene scene = sketch({forward(0, 5)});
    scene.strokes[0].as = "fall";
    const Played played(scene);
    CHECK(played.actions() == Words{"walk", "fall"});
    CHECK(played.last(joint::hips).z() == Approx(6).margin(0.1));
}

TEST_CASE("an actor starts seated at a table, lying on a bed, kneeling or holding something") {
    scene::Scene scene = with_bob(sketch({}), {4, 0, 0});
    scene.actors.push_back(
        {.id = "cleo", .at = {-3, 0, 0}, .starts = {.posture = "kneel", .holding = {"sword1"}}});
    scene.props = {{.id = "chair1", .kind = "chair", .at = {0, 0, 2}},
                   {.id = "table1", .kind = "table", .at = {0, 0, 2.65}},
                   {.id = "bed1", .kind = "bed", .at = {3, 0, 3}},
                   {.id = "sword1", .kind = "sword", .at = {9, 0, 9}}};
    scene.actors[0].starts.on = "chair1";
    scene.actors[1].starts = {.posture = "lie", .on = "bed1"};
    const Played still(scene);
    CHECK(still.diagnostics.empty());
    CHECK(still.steps.empty());
    CHECK(still.at(joint::hips, 0).isApprox(Vec3(0, 0.56, 2.06), 0.04));
    CHECK(still.at(joint::head, 0, 1).y() == Approx(0.65).margin(0.1));
    CHECK(still.at(joint::right_leg, 0, 2).y() < 0.12);
    CHECK((still.take.prop(3, 0).mark.at - still.at(joint::right_hand, 0, 2)).norm() < 0.2);

    const Played risen(told("Ada, walk to the bed. Bob, stand up. Cleo, drop the sword", scene));
    CHECK(risen.diagnostics.empty());
    CHECK(deepest_joint(risen).metres < 0.03);
    CHECK(risen.endings[0].posture == scene::standing);
    CHECK(risen.take.prop(3, risen.take.duration()).mark.at.y() == Approx(0).margin(0.001));
}

TEST_CASE("a start that cannot be is left out, with a warning") {
    const auto warning_for = [](const scene::Starts& starts) {
        scene::Scene scene = sketch({});
        scene.props = {{.id = "chair", .kind = "chair", .at = {2, 0, 0}}};
        scene.actors[0].starts = starts;
        return Played(scene).diagnostics.at(0).message;
    };
    CHECK_THAT(warning_for({.on = "chiar"}), Catch::Contains("did you mean \"chair\""));
    CHECK_THAT(warning_for({.posture = "lie", .on = "chair"}), Catch::Contains("where one can sit"));
    CHECK_THAT(warning_for({.posture = "hover"}), Catch::Contains("which is not stand"));
    CHECK_THAT(warning_for({.holding = {"chair"}}), Catch::Contains("not portable"));
}
