#include <QListWidget>

#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("a model's meshes are hidden and shown by their ticks") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "two.obj",
                      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 3 0\no low\nf 1 2 3\no tall\nf 1 2 4\n");
    scene::Scene scene;
    scene.props.push_back({.id = "thing", .kind = "block", .model = (folder.path / "two.obj").string()});
    Editor user(scene);
    user.document().select("thing");
    const auto* list = qobject_cast<QListWidget*>(user.window->inspector().editor_of("Meshes"));
    REQUIRE(list != nullptr);
    REQUIRE(eventually([&] { return list->isVisible(); }));
    REQUIRE(list->count() == 2);
    user.scroll_to(*list);
    const auto tick_tall = [&] {
        const QRect row = list->visualItemRect(list->item(1));
        user.click(*list->viewport(), {row.left() + 9.0, double(row.center().y())});
    };
    const auto height = [&] { return user.played().stage.set.props[0].size.y(); };

    tick_tall();
    CHECK(user.document().scene().props[0].hide == std::vector<std::string>{"tall"});
    CHECK(height() == Approx(1));
    user.key("ctrl+z");
    CHECK(list->item(1)->checkState() == Qt::Checked);
    user.key("ctrl+shift+z");
    tick_tall();
    CHECK(user.document().scene().props[0].hide.empty());
    CHECK(height() == Approx(3));
}
