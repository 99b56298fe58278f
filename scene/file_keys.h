// The keys of a scene file. Each is declared once, in file_keys.cpp. The reader, the writer, the schema, the
// table of docs/scene-format.md and the studio's inspector all work from those declarations.
//
// A key stands for a member of a struct in scene.h, whose type and initial value are the key's type and
// default. So a new key takes that member and one line in its struct's table. Then run scripts/format-docs.
#pragma once

#include <limits>

#include "scene/scene.h"

namespace cueline::scene {

/// The value of "cueline", which belongs to the file and is no member of the scene.
struct FormatVersion {
    bool operator==(const FormatVersion&) const = default;
};

template <class... Values>
using PointerToOneOf = std::variant<Values*...>;

/// Where a key's value is kept. These are the types that the reader, the writer and the schema know. An
/// enumeration with `names`, or a struct with a table, needs only to be listed here.
using Slot =
    PointerToOneOf<FormatVersion, bool, std::uint64_t, double, std::string, Vec3, Pen, CueMode, Timing,
                   Pastime, TimeOfDay, Ground, Moment, Voice, BodyChoices, Starts, JointNames, JointTurns,
                   PropState, std::optional<bool>, std::optional<double>, std::optional<std::string>,
                   std::optional<Vec3>, std::optional<Color>, std::optional<Part>, std::optional<Moment>,
                   std::optional<std::variant<Vec3, std::string>>, std::optional<Attachment>,
                   std::optional<Takeover>, std::optional<std::array<Anchor, 2>>, std::vector<double>,
                   std::vector<std::string>, std::vector<Vec2>, std::vector<Vec3>, std::vector<Veto>,
                   std::vector<Actor>, std::vector<Room>, std::vector<Prop>, std::vector<Crowd>,
                   std::vector<Stroke>, std::vector<Direction>, std::vector<Sign>, std::vector<Doodle>,
                   std::vector<Camera>, std::vector<CameraKey>, ShotSize, ShotAngle, std::optional<ShotView>,
                   std::optional<ScreenSide>, std::optional<ShotMove>, std::optional<ShotFrame>,
                   std::vector<Shot>, std::vector<Key>, std::vector<KeptScene>, std::shared_ptr<const Scene>,
                   std::vector<Panel>, PanelUse, BoardLayout, std::vector<ScriptPassage>, PassageKind>;

/// What an id can be the id of. They are bits, so that a set of them is an `IdKinds`.
using IdKinds = unsigned;
namespace id_of {
inline constexpr IdKinds actor = 1, prop = 2, room = 4, camera = 8, motion = 16, cue = 32, direction = 64,
                         shot = 128, key = 256, crowd = 512, sign = 1024, panel = 2048;
}

struct Referent {
    IdKinds kinds = 0;
    std::string_view wording;  ///< for messages, such as "an actor or a prop"
};

struct Range {
    double least = 0;
    double greatest = 0;
    std::string_view unit;
};

struct Choices {
    std::vector<std::string_view> words;
    std::string (*refusal)(const std::string& word) = nullptr;  ///< in place of the usual message
};

enum class Presence : std::uint8_t {
    optional,  ///< and left out of the file while it is at its default
    written,   ///< optional, but always written
    required,
};

inline constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// What there is to say of a key besides its name, type and default. Most need one or two of these.
struct KeyOptions {
    Presence presence = Presence::optional;
    std::optional<Range> range;      ///< of a number, which must have one, or of each number of a list
    std::size_t most = no_limit;     ///< items of a list
    std::size_t longest = no_limit;  ///< bytes of a text
    Choices among;
    IdKinds declares = 0;
    Referent refers_to;

    std::string_view replaced_by;    ///< a key that may be given in its place, but not beside it
    std::string_view optional_with;  ///< a key beside which this one is not required
    bool may_be_single = false;      ///< one text will do for a list of it, or for an object's first key
    bool is_yaw = false;             ///< a number in the file, and the Y of a vector in the scene

    /// Scenes in this format were saved before it existed, and may have used the name for something else. So
    /// a value of another type is an unknown key, and a word that is not `among` its choices is a warning.
    bool is_late = false;

    std::string_view otherwise;  ///< what holds without it, if its member is a `std::optional`
    std::string_view label;      ///< in the inspector, if it is not the name
    std::string_view see;        ///< a page of docs/
};

struct FileKey : KeyOptions {
    std::string_view name;
    std::string_view help;  ///< one line, in which `code` is marked as in Markdown

    /// Takes an entry of the type whose table this key is in.
    Slot (*slot)(void* entry) = nullptr;

    /// The slot is then only to be read.
    Slot slot_in(const void* entry) const { return slot(const_cast<void*>(entry)); }
};

struct KeyTable {
    std::string_view title;
    std::string_view definition;     ///< in the schema, where the forms of one struct share it
    const void* defaults = nullptr;  ///< an entry as it is before any key is read
    std::vector<FileKey> keys;       ///< in the order in which they are read and written

    /// Throws std::out_of_range if there is none.
    const FileKey& key_called(std::string_view name) const;

    /// The key for that member of that entry. Throws std::out_of_range if there is none.
    const FileKey& key_for(const void* entry, const Slot& member) const;

    bool is_at_default(const FileKey& key, const void* entry) const;
};

const KeyTable& keys_of(const Scene&);
const KeyTable& keys_of(const KeptScene&);
const KeyTable& keys_of(const Actor&);
const KeyTable& keys_of(const Starts&);
const KeyTable& keys_of(const Voice&);
const KeyTable& keys_of(const BodyChoices&);
const KeyTable& keys_of(const Room&);
const KeyTable& keys_of(const Prop&);
const KeyTable& keys_of(const Crowd&);
const KeyTable& keys_of(const Stroke& stroke);  ///< a motion's or a cue's
const KeyTable& keys_of(const Attachment&);
const KeyTable& keys_of(const Takeover&);
const KeyTable& keys_of(const Veto&);
const KeyTable& keys_of(const Sign&);
const KeyTable& keys_of(const Direction&);
const KeyTable& keys_of(const Camera&);
const KeyTable& keys_of(const CameraKey&);
const KeyTable& keys_of(const Shot& shot);  ///< of one that has a camera, or a frame
const KeyTable& keys_of(const ShotFrame&);
const KeyTable& keys_of(const Key& key);  ///< a joint's, a part's, a whole body's or a prop's
const KeyTable& keys_of(const Panel&);
const KeyTable& keys_of(const ScriptPassage&);
const KeyTable& keys_of(const Anchor&);

/// In the order of the docs.
std::vector<const KeyTable*> all_key_tables();

/// A struct that is an object in the file.
template <class Value>
concept Keyed = requires(const Value& value) { keys_of(value); };

/// Where an entry keeps its unknown keys. Null if it keeps none.
template <class Entry>
auto* foreign_keys_of(Entry& entry) {
    if constexpr (requires { entry.foreign; }) {
        return &entry.foreign;
    } else if constexpr (requires { entry.anchor; }) {
        return &entry.anchor.foreign;
    } else {
        return static_cast<ForeignKeys*>(nullptr);
    }
}

}  // namespace cueline::scene
