// The fields of a shot that has a frame.
#include "app/studio/editing/camera_keys.h"
#include "app/studio/editing/naming.h"
#include "app/studio/panels/sheet_writer.h"
#include "director/film/framed_camera.h"

namespace cueline::studio {
namespace {

using scene::ShotFrame;
using FrameWriter = SheetWriter<ShotFrame>;

template <class Enum>
Field::Choice choice_among(std::string value, Field::Setter<std::string> set) {
    Field::Choice choice{{}, std::move(value), std::move(set)};
    for (const std::string_view name : scene::names<Enum>) choice.options.emplace_back(spoken(name), name);
    return choice;
}

template <class Enum>
void add_word(FrameWriter& writer, const ShotFrame& frame, Enum ShotFrame::* member) {
    writer.add(member, choice_among<Enum>(std::string(name_of(frame.*member)),
                                          writer.setter([=](ShotFrame& each, const std::string& word) {
                                              each.*member = scene::named<Enum>(word).value();
                                          })));
}

template <class Enum>
void add_word(FrameWriter& writer, const ShotFrame& frame, std::optional<Enum> ShotFrame::* member) {
    Field::Choice choice = choice_among<Enum>(std::string(frame.*member ? name_of(*(frame.*member)) : ""),
                                              writer.setter([=](ShotFrame& each, const std::string& word) {
                                                  each.*member = scene::named<Enum>(word);
                                              }));
    choice.options.emplace(choice.options.begin(), tr(file_key(frame, member).otherwise), "");
    writer.add(member, std::move(choice));
}

/// A frame may be of any number, and the first two can be chosen here.
void add_subjects(FrameWriter& writer, const ShotFrame& frame, const scene::Scene& scene,
                  const director::Performance& performance) {
    std::vector<std::pair<QString, std::string>> options;
    const auto offer = [&](const auto& entries) {
        for (const auto& entry : entries)
            options.emplace_back(text_of(name_of_entry(scene, performance, entry.id)), entry.id);
    };
    const auto choice = [&](const QString& none, const std::string& value, auto change) {
        Field::Choice result{options, value, writer.setter([change](ShotFrame& each, const std::string& id) {
                                 change(each, id);
                                 if (!each.of.empty() && each.over == each.of.front()) each.over.reset();
                             })};
        result.options.emplace(result.options.begin(), none, "");
        return result;
    };
    offer(scene.actors);
    std::erase_if(options,
                  [&](const auto& option) { return !frame.of.empty() && option.second == frame.of.front(); });
    const Field::Choice over =
        choice(tr("nobody"), frame.over.value_or(""),
               [](ShotFrame& each, const std::string& id) { each.over = unless_empty(id); });
    options.clear();
    offer(scene.actors), offer(scene.crowds), offer(scene.props), offer(scene.rooms);
    writer.add(&ShotFrame::of, choice(tr("whoever is acting"), frame.of.empty() ? "" : frame.of.front(),
                                      [](ShotFrame& each, const std::string& id) {
                                          // Its line was the old subject's.
                                          each.toward.reset(), each.looks.reset();
                                          if (id.empty()) return each.of.clear();
                                          if (std::erase(each.of, id) == 0 && !each.of.empty())
                                              each.of.erase(each.of.begin());
                                          each.of.insert(each.of.begin(), id);
                                      }));
    if (!frame.of.empty()) {
        std::erase_if(options, [&](const auto& option) { return option.second == frame.of.front(); });
        writer.add(frame.of.size() > 2 ? tr("With others, and") : tr("With"),
                   choice(tr("nobody"), frame.of.size() > 1 ? frame.of[1] : "",
                          [](ShotFrame& each, const std::string& id) {
                              each.of.resize(1);
                              if (!id.empty()) each.of.push_back(id);
                          }));
    }
    writer.add(&ShotFrame::over, over);
}

}  // namespace

void describe_frame(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                    const scene::Shot& shot) {
    const ShotFrame& frame = shot.frame.value();
    FrameWriter writer(sheet, frame, [id = shot.id](scene::Scene& changed) -> ShotFrame& {
        return entry_called(changed.shots, id)->frame.value();
    });
    const director::Cut* cut = performance.film.cut_of(find_entry(scene.shots, shot.id));
    const director::filming::SolvedFrame* solved =
        cut != nullptr ? &performance.film.cameras[cut->camera].framed->solved(performance) : nullptr;
    if (solved != nullptr && solved->hidden > director::max_hidden_fraction)
        writer.add(tr("The subject is hidden for much of this shot, even from the best place for a camera."),
                   Field::Note());
    add_word(writer, frame, &ShotFrame::size);
    add_subjects(writer, frame, scene, performance);
    add_word(writer, frame, &ShotFrame::angle);
    frame.bearing ? writer.add(&ShotFrame::bearing) : add_word(writer, frame, &ShotFrame::view);
    add_word(writer, frame, &ShotFrame::looks);
    add_word(writer, frame, &ShotFrame::move);
    writer.add(&ShotFrame::lens,
               solved != nullptr ? QString::number(solved->at(cut->start).lens, 'g', 4) : QString());
    writer.add(&ShotFrame::roll);
    writer.add(&ShotFrame::lag);
    writer.add(&ShotFrame::handheld);
    writer.add(&ShotFrame::aspect);
    if (cut == nullptr) return;
    writer.add(tr("Make it a camera"),
               Field::Button{[id = shot.id](scene::Scene& changed, const Sight& sight) {
                   fix_camera(changed, sight.performance,
                              *sight.performance.film.cut_of(find_entry(changed.shots, id)));
               }},
               tr("A camera can be moved by hand, and stays where it is when the action changes"));
}

}  // namespace cueline::studio
