#include <latch>

#include "tests/app/studio/window/user.h"
#include "tests/support/crowds.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Keeps the director at work until it is let go.
class HeldDirector {
public:
    explicit HeldDirector(User& user) : user_(user) {
        user.is_patient = false;
        user.document().edit_soon(
            {"", [gate = gate_](scene::Scene&, const grammar::ParseTree&) { gate->wait(); }});
    }
    HeldDirector(const HeldDirector&) = delete;
    HeldDirector& operator=(const HeldDirector&) = delete;
    ~HeldDirector() {
        gate_->count_down();
        user_.is_patient = true;
    }

private:
    User& user_;
    std::shared_ptr<std::latch> gate_ = std::make_shared<std::latch>(1);
};

/// Without the last move that User::send() adds, which would be ink.
void move_the_pen(User& user, const QStringList& first, const Points& points, const QString& caption) {
    QStringList commands = first;
    for (const Vec3& point : scene::Curve(points).samples(0.1)) commands += user.move_to(point);
    REQUIRE(QProcess::execute("xdotool", commands) == 0);
    QCursor::pos();
    for (int i = 0; i < 5; ++i) QApplication::processEvents();
    CHECK(user.window->viewport().labels().caption().toStdString() == caption.toStdString());
}

QColor color_seen_at(User& user, const Vec3& place) {
    studio::Viewport& viewport = user.window->viewport();
    const scene::Vec2 pixel = viewport.camera().project(place) * viewport.devicePixelRatioF();
    return viewport.grabFramebuffer().pixelColor(int(pixel.x()), int(pixel.y()));
}

}  // namespace

TEST_CASE("while the pen is down, its label, a ghost and what it would land on follow it") {
    scene::Scene scene = sketch({});
    scene.actors[0].name = "Ada";
    add_prop(scene, "chair", {3, 0, 0}, -90);
    User user(scene);
    const Vec3 halfway(1.5, 0, 0);
    const QColor bare = color_seen_at(user, halfway + Vec3(0, 1.25, 0));

    move_the_pen(user, user.move_to(Vec3::Zero()) + QStringList{"mousedown", "1"},
                 line(Vec3::Zero(), halfway), "Ada · walk");
    CHECK(color_seen_at(user, halfway + Vec3(0, 1.25, 0)) != bare);
    move_the_pen(user, {}, line(halfway, {3, 0.44, 0}), "Ada · walk, sit · chair");
    CHECK(color_seen_at(user, halfway + Vec3(0, 1.25, 0)) == bare);
    CHECK(user.document().scene().strokes.empty());

    user.send({"mouseup", "1"});
    CHECK(user.document().performance().tree.readings.at(0).label == "walk, sit");
}

TEST_CASE("drawing goes on while the director is at work, and no stroke is lost") {
    User user(with_bob(sketch({}), {0, 0, 2}));
    {
        const HeldDirector held(user);
        user.drag(line(Vec3::Zero(), {1.2, 0, 0}));
        user.drag(line({0, 0, 2}, {1.2, 0, 2}));
        user.drag(line({1.2, 0, 0}, {1.2, 0, -1}));  // from a ghost that is not there yet
        CHECK(user.document().scene().strokes.empty());
        CHECK(user.document().requests().size() == 4);
    }
    user.key("ctrl+z");
    CHECK(user.document().scene().strokes.size() == 2);
    user.key("ctrl+shift+z");
    const director::Performance& played = user.document().performance();
    CHECK((played.endings[0].mark.at - Vec3(1.2, 0, -1)).norm() < 0.1);
    CHECK((played.endings[1].mark.at - Vec3(1.2, 0, 2)).norm() < 0.1);
}

TEST_CASE("of the moves of a drag that wait for the director, the newest wins") {
    User user(sketch({}));
    std::vector<int> made;
    {
        const HeldDirector held(user);
        for (int x = 1; x <= 5; ++x) {
            const auto move = [x](scene::Scene& scene, const grammar::ParseTree&) {
                scene.actors[0].at.x() += x;
            };
            user.document().edit_soon({"Move", move, x > 1, [&made, x] { made.push_back(x); }});
        }
    }
    user.document().settle();
    CHECK(made == std::vector{5});
    CHECK(user.document().performance().endings[0].mark.at.x() == Approx(5));
    CHECK(user.document().history().count() == 1);
}

TEST_CASE("an edit that fails on the director's thread says why, and those after it are made") {
    User user(sketch({}));
    QString said;
    QObject::connect(&user.document(), &studio::Document::failed, [&](const QString& why) { said = why; });
    user.document().edit_soon(
        {"", [](scene::Scene& scene, const grammar::ParseTree&) { scene.rules = "gone.rules"; }});
    user.document().edit_soon({"", [](scene::Scene& scene, const grammar::ParseTree&) { scene.seed = 7; }});
    REQUIRE(eventually([&] { return !user.document().is_busy(); }));
    CHECK(said.contains("gone.rules"));
    CHECK_FALSE(user.document().scene().rules);
    CHECK(user.document().scene().seed == 7);
}

TEST_CASE("in a large cast a new stroke plays before all have been rehearsed, and as it will afterwards") {
    User user(crowd(40));
    user.document().select("s26");
    user.window->viewport().frame();
    std::shared_ptr<const studio::Glimpse> glimpse;
    QObject::connect(&user.document(), &studio::Document::glimpsed, [&] {
        glimpse = user.document().glimpse();
        CHECK(user.window->playback().playing());
    });
    user.key("7");
    const Vec3 home = user.document().scene().actors[5].at;
    user.drag(line(home, home + Vec3(1.2, 0, 0.5)));
    REQUIRE(glimpse);
    CHECK(glimpse->actors == std::vector<std::size_t>{4, 5});
    CHECK((user.document().scene().strokes[25].points.back() - home - Vec3(1.2, 0, 0.5)).norm() < 0.1);
    CHECK_FALSE(user.document().glimpse());
    const director::Take& whole = user.document().performance().take;
    for (const double time : {0.5, 1.5, 3.0})
        CHECK((glimpse->performance.take.hips(scene::ActorId(1), time) - whole.hips(scene::ActorId(5), time))
                  .norm() < 0.05);
}
