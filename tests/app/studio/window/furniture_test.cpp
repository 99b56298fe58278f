// The palette of furniture, with a library that is made here.
#include <QBuffer>

#include <zip.h>

#include "app/studio/menus/furniture_palette.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// While this lives, the catalogue is a bench, a teapot with a red icon, and a clock that hangs.
class SmallCatalogue {
public:
    SmallCatalogue() {
        QImage icon(8, 8, QImage::Format_RGB32);
        icon.fill(Qt::red);
        QBuffer png;
        icon.save(&png, "PNG");
        std::string listing;
        for (int number = 1;
             const auto& [name, width, height, elevation] :
             {std::tuple("Workbench", 150, 80, 0), {"Teapot", 15, 15, 0}, {"Cuckoo clock", 30, 40, 160}}) {
            listing += fmt::format(
                "id#{0}=Test#{1}\nname#{0}={1}\nwidth#{0}={2}\ndepth#{0}={2}\nheight#{0}={3}\nelevation#{0}={"
                "4}\n"
                "model#{0}=/square.obj\nicon#{0}=/{1}.png\ncreator#{0}=<b>Ann</b>\n",
                number++, name, width, height, elevation);
        }
        const std::map<std::string, std::string> files{
            {"PluginFurnitureCatalog.properties", listing},
            {"Teapot.png", png.data().toStdString()},
            {"square.obj", "v 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\nv 0 0 0\nf 1 2 3 4\nf 1 2 5\n"}};
        zip_t* library = zip_open((folder_.path / "test.sh3f").c_str(), ZIP_CREATE, nullptr);
        for (const auto& [name, bytes] : files)
            zip_file_add(library, name.c_str(), zip_source_buffer(library, bytes.data(), bytes.size(), 0), 0);
        REQUIRE(zip_close(library) == 0);
        qputenv("CUELINE_FURNITURE", folder_.path.c_str());
    }
    SmallCatalogue(const SmallCatalogue&) = delete;
    ~SmallCatalogue() { qunsetenv("CUELINE_FURNITURE"); }

private:
    TemporaryFolder folder_;
};

const QListView& search_the_furniture(User& user, const QString& words) {
    user.key("shift+p");
    REQUIRE(eventually(
        [] { return dynamic_cast<FurniturePalette*>(QApplication::activePopupWidget()) != nullptr; }));
    user.send({"type", "--args", "1", words});
    return *QApplication::activePopupWidget()->findChild<QListView*>(QString(), Qt::FindDirectChildrenOnly);
}

}  // namespace

TEST_CASE("furniture is found by typing, and placed as any prop is") {
    const SmallCatalogue catalogue;
    scene::Scene scene = sketch({});
    scene.rooms = {room("room", -3, -2, 3, 2)};
    User user(scene);

    search_the_furniture(user, "work");
    user.key("Return");
    user.click(Vec3(1.5, 0, 0));
    const QListView& list = search_the_furniture(user, "tea");
    REQUIRE(list.model()->rowCount() == 1);
    const QImage icon = list.currentIndex().data(Qt::DecorationRole).value<QPixmap>().toImage();
    CHECK(icon.pixelColor(icon.rect().center()) == QColor(Qt::red));
    user.click(*list.viewport(), list.visualRect(list.currentIndex()).center());
    user.click(Vec3(1.5, 0.8, 0));
    search_the_furniture(user, "clock");
    user.key("Return");
    user.click(Vec3(-1.5, 0, -1.5));

    const std::vector<scene::Prop> props = user.document().scene().props;
    REQUIRE(props.size() == 3);
    CHECK(props[0].kind == "desk");
    CHECK(props[1].furniture == "Test#Teapot");
    CHECK((props[1].at - Vec3(1.5, 0.8, 0)).norm() < 0.05);
    CHECK((props[2].at - Vec3(-1.5, 1.6, -1.8)).norm() < 0.05);
    CHECK(user.document().performance().diagnostics.empty());
    CHECK(user.document().performance().stage.set.props[2].name == "cuckoo clock");
    for (int i = 0; i < 3; ++i) user.key("ctrl+z");
    CHECK(user.document().scene().props.empty());
}

TEST_CASE("without furniture, its palette says how to get some") {
    const TemporaryFolder empty;
    qputenv("CUELINE_FURNITURE", empty.path.c_str());
    User user;
    CHECK(search_the_furniture(user, "sofa").model()->rowCount() == 0);
    CHECK(QApplication::activePopupWidget()->findChild<QLabel*>()->text().startsWith(
        "No furniture is installed"));
    user.key("Escape");
    qunsetenv("CUELINE_FURNITURE");
}
