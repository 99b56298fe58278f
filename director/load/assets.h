// The files that scenes refer to. Each is read and worked on once, and again only if it changes on disk.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "motionlib/import/model.h"
#include "scene/scene.h"

namespace cueline::motionlib {
struct Body;
struct Clip;
struct Humanoid;
}  // namespace cueline::motionlib

namespace cueline::director {

/// Safe to share between threads. Each getter throws FileError.
class Assets {
public:
    using Reader = std::function<motionlib::Model(const std::filesystem::path&)>;
    explicit Assets(Reader read) : read_(std::move(read)) {}

    /// One that reads in this process, which a damaged file can crash. The programs have their own.
    static Assets& in_process();

    /// A model, and corrections to its joints.
    struct Source {
        std::shared_ptr<const motionlib::Model> model;
        scene::JointNames joints;
    };

    std::shared_ptr<const motionlib::Model> model(const std::filesystem::path& file);
    /// The model as if its file had no meshes of those names.
    std::shared_ptr<const motionlib::Model> without(const std::shared_ptr<const motionlib::Model>& model,
                                                    const std::vector<std::string>& meshes);
    std::shared_ptr<const motionlib::Humanoid> humanoid(const Source& source);
    std::shared_ptr<const motionlib::Body> character(const Source& source, double height);
    std::shared_ptr<const motionlib::Clip> clip(const Source& source, std::size_t recording);

    /// As that body plays it: with every bone, if it was made for the body's own rig.
    std::shared_ptr<const motionlib::Clip> clip_on(const motionlib::Body& body, const Source& source,
                                                   std::size_t recording);

    /// Has that file, or with none every file, read afresh. Its side files may have changed.
    void forget(const std::filesystem::path& file = {});

    /// What `make()` gave for this key before, or else now. A FileError is remembered too. Whatever else the
    /// result depends on has to be in the key; key_of() stands for a model.
    template <class Value, class Make>
    std::shared_ptr<const Value> remember(const std::string& key, Make make) {
        return std::static_pointer_cast<const Value>(
            recall(key, [&] { return std::make_shared<const Value>(make()); }));
    }
    static std::string key_of(const Source& source);

private:
    struct Entry {
        std::shared_ptr<const void> value;
        std::exception_ptr failure;
        std::uint64_t last_use = 0;
    };
    std::shared_ptr<const void> recall(const std::string& key,
                                       const std::function<std::shared_ptr<const void>()>& make);

    Reader read_;
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
    std::uint64_t uses_ = 0;
};

}  // namespace cueline::director
