// What is on the disk at each point at which a save waits for it.
#include <cerrno>
#include <functional>

#include "scene/diagnostic.h"
#include "scene/files.h"
#include "tests/support/files.h"

using namespace cueline;

namespace {

std::function<int(const std::filesystem::path&)> on_sync;

}  // namespace

/// Takes the place of the system's, in this program.
extern "C" int fsync(int descriptor) {
    return on_sync ? on_sync(std::filesystem::read_symlink(fmt::format("/proc/self/fd/{}", descriptor))) : 0;
}

TEST_CASE("a file is on the disk before it takes the old one's place, and its name is afterwards") {
    const test::TemporaryFolder folder;
    const std::filesystem::path file = folder.path / "scene.cueline";
    scene::write_file(file, "old");
    std::vector<std::string> syncs;
    on_sync = [&](const std::filesystem::path& synced) {
        syncs.push_back(fmt::format("{} while it is {}",
                                    is_directory(synced) ? "folder" : scene::read_text(synced),
                                    scene::read_text(file)));
        return 0;
    };
    scene::write_file(file, "new");
    CHECK(syncs == std::vector<std::string>{"new while it is old", "folder while it is new"});

    on_sync = [](const std::filesystem::path& /*synced*/) {
        errno = EIO;
        return -1;
    };
    CHECK_THROWS_WITH(scene::write_file(file, "newer"), Catch::Contains("the old file is unchanged"));
    CHECK(scene::read_text(file) == "new");
    on_sync = nullptr;
}
