// BVH as tools write it, which is more loosely than any description of the format allows.
#include <fmt/format.h>

#include "motionlib/formats/model_file.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

class BvhReader {
public:
    BvhReader(std::string_view text, const std::filesystem::path& file) : text_(text), file_(file) {}

    Model read() {
        expect("hierarchy");
        do {
            expect("root");
            read_joint(-1, 0);
        } while (is_next("root"));
        if (!peek().empty()) read_motion();
        return std::move(model_);
    }

private:
    enum class Quantity : std::uint8_t { position, rotation, scale };
    static constexpr std::array<std::string_view, 3> quantities{"position", "rotation", "scale"};

    struct Column {
        int node = 0;
        Quantity quantity = Quantity::position;
        int axis = 0;
    };

    /// Braces and colons are words of their own.
    std::string_view peek() {
        at_ = std::min(text_.find_first_not_of(blanks, at_), text_.size());
        const std::size_t end = std::min(text_.find_first_of(" \t\n\v\f{}:", at_), text_.size());
        return text_.substr(at_, std::max<std::size_t>(end - at_, 1));
    }

    std::string_view take() {
        const std::string_view word = peek();
        at_ += word.size();
        return word;
    }

    bool is_next(std::string_view word) { return scene::lowered(peek()) == word; }

    bool accept(std::string_view word) { return is_next(word) && !take().empty(); }

    [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
        throw scene::FileError(file_.string(), scene::place_of(text_, offset), cause);
    }

    [[noreturn]] void fail_as_not(std::string_view wanted) {
        const std::string found = peek().empty() ? "the file ends" : fmt::format("found \"{:.40}\"", peek());
        fail(at_, fmt::format("expected {}, but {}", wanted, found));
    }

    void expect(std::string_view word) {
        if (!accept(word)) fail_as_not(fmt::format("\"{}\"", word));
    }

    double number() {
        const std::optional<double> value = scene::number_in(peek());
        if (!value || std::abs(*value) >= model_limits::coordinate) fail_as_not("a finite number");
        take();
        return *value;
    }

    std::size_t end_of_line() const { return std::min(text_.find('\n', at_), text_.size()); }

    void read_joint(int parent, std::size_t depth, bool is_end = false) {
        if (depth > model_limits::nesting)
            fail(at_, fmt::format("joints are nested more than {} deep", model_limits::nesting));
        const std::string_view line = text_.substr(at_, end_of_line() - at_);
        const std::string_view name = line.substr(0, line.find('{'));
        at_ += name.size();
        const int node = int(model_.nodes.size());
        model_.nodes.push_back(
            {is_end ? model_.nodes[parent].name + "_end" : std::string(scene::trimmed(name)), parent});
        expect("{");
        while (!accept("}")) {
            if (accept("offset")) {
                for (int axis = 0; axis < 3; ++axis) model_.nodes[node].rest.translation()[axis] = number();
            } else if (accept("channels")) {
                read_channels(node);
            } else if (accept("joint")) {
                read_joint(node, depth + 1);
            } else if (accept("end") || accept("endsite")) {
                read_joint(node, depth + 1, true);
            } else {
                fail_as_not("OFFSET, CHANNELS, JOINT, End Site or }");
            }
        }
    }

    void read_channels(int node) {
        const std::optional<double> count = scene::number_in(peek());
        if (!count || *count < 0 || *count > 9) fail_as_not("a count of channels, up to 9");
        take();
        for (int i = 0; i < *count; ++i) {
            const std::string name = scene::lowered(peek());
            const std::size_t axis = std::string_view("xyz").find(name[0]);
            const auto quantity =
                std::ranges::find(quantities, std::string_view(name).substr(name.empty() ? 0 : 1));
            if (axis > 2 || quantity == quantities.end())
                fail_as_not("a channel, such as Xposition or Zrotation");
            columns_.push_back({node, Quantity(quantity - quantities.begin()), int(axis)});
            take();
        }
    }

    void read_motion() {
        expect("motion");
        expect("frames");
        accept(":");
        const std::size_t count_at = at_;
        const double promised = number();
        if (!accept("frametime")) expect("frame"), expect("time");
        accept(":");
        const std::size_t time_at = at_;
        Model::Recording recording{.name = file_.stem().string(), .frame_time = number()};
        if (recording.frame_time < 1e-4) fail(time_at, "the frame time has to be above 0");

        std::size_t frames = 0;
        for (; !peek().empty() && peek() != "\x1a"; ++frames)
            read_row(recording, double(frames) * recording.frame_time);
        if (double(frames) != promised) {
            model_.warnings.emplace_back(
                scene::FileError(file_.string(), scene::place_of(text_, count_at),
                                 fmt::format("{} frames are promised, and {} are there", promised, frames))
                    .what());
        }
        if (frames == 0) return;
        recording.duration = double(frames - 1) * recording.frame_time;
        // Some tools write a joint's position as a change from its offset, which shows as next to nothing.
        for (Model::Channel& channel : recording.channels) {
            const Vec3 offset = model_.nodes[channel.node].rest.translation();
            const auto is_slight = [&](const Model::Key<Vec3>& key) {
                return key.value.norm() < 0.2 * offset.norm();
            };
            if (model_.nodes[channel.node].parent < 0 || !std::ranges::all_of(channel.positions, is_slight))
                continue;
            for (Model::Key<Vec3>& key : channel.positions) key.value += offset;
        }
        model_.recordings.push_back(std::move(recording));
    }

    void read_row(Model::Recording& recording, double time) {
        const std::size_t start = at_;
        const std::size_t end = end_of_line();
        const auto is_over = [&] { return peek().empty() || at_ >= end; };
        std::size_t channels = 0;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (is_over())
                fail(start, fmt::format("this row has {} numbers, for {} channels", i, columns_.size()));
            const auto [node, quantity, axis] = columns_[i];
            const Vec3 offset = model_.nodes[node].rest.translation();
            if (i == 0 || columns_[i - 1].node != node) {
                if (channels == recording.channels.size())
                    recording.channels.push_back({node, {{0, offset}}, {}, {{0, Vec3::Ones()}}});
                recording.channels[channels++].rotations.push_back({time, Quat::Identity()});
            }
            Model::Channel& channel = recording.channels[channels - 1];
            if (quantity == Quantity::rotation) {
                channel.rotations.back().value *=
                    Quat(Eigen::AngleAxisd(scene::radians(number()), Vec3::Unit(axis)));
                continue;
            }
            auto& keys = quantity == Quantity::position ? channel.positions : channel.scales;
            if (keys.back().time < time) keys.push_back({time, keys.back().value});
            keys.back().value[axis] = number();
        }
        if (!is_over())
            fail(at_, fmt::format("this row has more numbers than the {} channels", columns_.size()));
    }

    static constexpr std::string_view blanks = " \t\n\v\f";

    std::string_view text_;
    const std::filesystem::path& file_;
    std::size_t at_ = 0;
    Model model_;
    std::vector<Column> columns_;
};

}  // namespace

Model read_bvh(std::string_view text, const std::filesystem::path& file) {
    return BvhReader(text, file).read();
}

}  // namespace cueline::motionlib
