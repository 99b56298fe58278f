// Starting from a ready set, and dressing it.
#include "director/load/ready_sets.h"

#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

void choose_kind(User& user, const QString& group, const QString& kind) {
    user.press("Prop");
    const QWidget* palette = QApplication::activePopupWidget();
    user.choose(group);
    REQUIRE(eventually([&] { return QApplication::activePopupWidget() != palette; }));
    const auto buttons = QApplication::activePopupWidget()->findChildren<QToolButton*>();
    const auto button = std::ranges::find(buttons, kind, &QToolButton::text);
    REQUIRE(button != buttons.end());
    user.click(**button, (*button)->rect().center());
    CHECK(QApplication::activePopupWidget() == nullptr);
}

}  // namespace

TEST_CASE("a scene starts from a ready set, a picture is hung in it, and its floor is changed") {
    User user;
    user.key("alt+f");
    const QWidget* file_menu = QApplication::activePopupWidget();
    user.choose("New from a set");
    REQUIRE(eventually([&] { return QApplication::activePopupWidget() != file_menu; }));
    user.choose("Bedroom");
    const scene::Scene bedroom = director::ready_set("bedroom").value();
    REQUIRE(user.document().scene() == bedroom);

    choose_kind(user, "Living room", "picture");
    user.click({2.4, 0, -1.9});
    REQUIRE(user.document().scene().props.size() == bedroom.props.size() + 1);
    const scene::Prop picture = user.document().scene().props.back();
    CHECK(picture.at.x() == Approx(2.685));
    CHECK(picture.at.y() == Approx(1.3));
    CHECK(picture.facing == -90);

    user.document().select("bedroom");
    const QWidget* ground = user.window->inspector().editor_of("Ground");
    REQUIRE(ground != nullptr);
    user.click(*ground, ground->rect().center());
    user.send({"key", "Up", "key", "Return"});
    CHECK(user.document().scene().rooms[0].ground == scene::Ground::tiles);
    user.document().undo();
    user.document().undo();
    CHECK(user.document().scene() == bedroom);
}
