#include <QListView>
#include <QTabWidget>

#include "app/studio/menus/action_palette.h"
#include "tests/app/studio/window/user.h"
#include "tests/support/doodles.h"

using namespace cueline;
using namespace cueline::test;

namespace {

struct SignUser : User {
    explicit SignUser(const scene::Scene& scene) : User(scene) {
        send(move_to(Vec3(0, 0.2, 0)) + QStringList{"click", "--repeat", "4", "--delay", "1", "5"});
    }

    void draw_sign(const Doodle& shape, const Vec3& middle = overhead) {
        const Points points =
            stood_up(UnsteadyHand::fitted(shape), middle, 0.5, window->viewport().camera().yaw);
        QStringList commands = move_to(points.front()) + QStringList{"mousedown", "1"};
        for (const Vec3& point : scene::Curve(points).samples(0.04)) commands += move_to(point);
        send(commands + QStringList{"mouseup", "1"});
    }

    void click_label(std::size_t stroke) {
        click(window->viewport(), window->viewport().labels().box_of(stroke).value().center());
    }

    QListView& palette() {
        auto* popup = qobject_cast<studio::ActionPalette*>(QApplication::activePopupWidget());
        REQUIRE(popup != nullptr);
        return *popup->findChild<QListView*>();
    }

    /// By the pointer alone: the shelf, and then the picture.
    void pick(const QString& shelf, const QString& name) {
        const QTabBar& shelves = *palette().parentWidget()->findChild<QTabBar*>();
        for (int i = 0; i < shelves.count(); ++i) {
            if (shelves.tabText(i) == shelf) click(shelves, shelves.tabRect(i).center());
        }
        const QAbstractItemModel& model = *palette().model();
        const QModelIndex item =
            model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
        REQUIRE(eventually(
            [&] { return is_drawn_on(item.data(Qt::DecorationRole).value<QPixmap>().toImage()); }));
        click(*palette().viewport(), palette().visualRect(item).center());
    }

    static bool is_drawn_on(const QImage& picture) {
        for (int y = 0; y < picture.height(); ++y) {
            if (picture.pixel(picture.width() / 2, y) != picture.pixel(0, 0)) return true;
        }
        return false;
    }
};

}  // namespace

TEST_CASE("signs are drawn over an actor, a ghost and a walker") {
    SignUser user(sketch({line({0, 0, 0}, {4, 0, 0})}));
    user.draw_sign(comic_signs().at("shrug"));
    user.draw_sign(comic_signs().at("blow_kiss"), overhead + Vec3(4, 0, 0));
    user.window->playback().pause();
    const director::Step walk = user.played().step("s1");
    user.window->playback().seek((walk.start + walk.end) / 2);
    user.draw_sign(comic_signs().at("angry"), overhead + Vec3(2, 0, 0));

    const Played played = user.played();
    REQUIRE(played.actions() == Words{"shrug", "walk", "angry", "blow_kiss"});
    CHECK(played.at(joint::hips, played.step("s4").start).x() == Approx(2).margin(0.4));
    CHECK(played.at(joint::hips, played.step("s3").end).x() == Approx(4).margin(0.1));
}

TEST_CASE("a click over a head opens the palette, which is browsed or searched") {
    SignUser user(with_bob(sketch({}), {2.5, 0, 0}));
    QProcess::startDetached("xdotool", user.move_to(overhead));
    CHECK(eventually([&] { return user.window->viewport().labels().caption().contains("draw a sign"); }));
    user.click(overhead);
    user.key("Escape");
    CHECK(user.document().scene().strokes.empty());

    user.click(overhead);
    user.pick("With somebody", "hug");
    const Played hugged = user.played();
    CHECK(hugged.step("s1").target == "bob");
    CHECK((hugged.endings[0].mark.at - hugged.endings[1].mark.at).norm() < 0.9);

    user.key("ctrl+z");
    user.click(overhead);
    user.send({"type", "--args", "1", "lie", "key", "Return"});
    CHECK(user.played().last(joint::head).y() < 0.4);
}

TEST_CASE("a sign is taught from its label, is shown by F1, and is forgotten there") {
    SignUser user(with_bob(sketch({}), {2.5, 0, 0}));
    const Vec3 over_bob = overhead + Vec3(2.5, 0, 0);
    user.draw_sign(other_shapes().at("triangle"));
    CHECK(user.played().steps.empty());
    user.click_label(0);
    user.choose("Teach this sign…");
    user.pick("Alone", "bow");
    CHECK(least(user.played().track(joint::head, 1)) < 1.45);

    user.draw_sign(through({{0, 0}, {0, 1}, {1.6, 0}, {0, 0}}), over_bob);
    user.click_label(1);
    user.choose("Add it to the sign for “bow”");
    CHECK(user.document().scene().signs.at(0).examples.size() == 2);
    CHECK(user.played().step("s2").actor == 1);

    user.key("F1");
    const QDialog& sheet = *user.window->findChild<QDialog*>("cheat sheet");
    const QTabBar& pages = *sheet.findChild<QTabWidget*>()->tabBar();
    user.click(pages, pages.tabRect(1).center());
    const QPushButton& forget = *sheet.findChild<QPushButton*>();
    user.click(forget, forget.rect().center());
    CHECK(user.document().scene().signs.empty());
    CHECK(user.played().actions() == Words{"bow", "bow"});
    CHECK(eventually([&] { return sheet.findChild<QPushButton*>() == nullptr; }));

    user.take_focus();
    user.key("ctrl+z");
    CHECK(user.document().scene().signs.size() == 1);
    for (int i = 0; i < 3; ++i) user.key("ctrl+z");
    CHECK(user.document().scene().signs.empty());
    CHECK(user.played().steps.empty());
}
