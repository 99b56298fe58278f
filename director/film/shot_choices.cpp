#include "director/film/shot_choices.h"

#include "director/film/subjects.h"

namespace cueline::director::filming {
namespace {

using scene::ShotSize;
using scene::ShotView;

constexpr double nearest_shoulder = 0.55;  // metres
constexpr double farthest_shoulder = 3.5;
constexpr double tall_prop = 1.5;
constexpr double standing_still = 0.6;
constexpr double widest_master = 9;  // from its first subject to any other
constexpr double last_resort = 3;

class ShotChooser {
public:
    ShotChooser(const Performance& performance, const Segment& segment, const Occasion& occasion)
        : performance_(performance),
          stage_(performance.stage),
          segment_(segment),
          topic_(*segment.topic),
          occasion_(occasion) {}

    std::vector<ShotChoice> run() {
        using enum Highlight::Sort;
        if (stage_[topic_.actor].is_extra() || topic_.vehicle) {
            add_journeys();
        } else if (occasion_.is_first || topic_.sort == setting) {
            add_masters(0);
            if (!occasion_.is_first) add_journeys(last_resort);
        } else {
            if (topic_.sort == speech || topic_.sort == reaction) add_talk();
            if (topic_.sort == banter) add_two_shots(0), add_talk(1.5);
            if (topic_.is_a_deed()) add_deeds();
            if (topic_.sort == journey) add_journeys();
            add_masters(
                occasion_.establishes && !topic_.is_a_deed() && topic_.sort != reaction ? -1 : last_resort);
        }
        std::ranges::stable_sort(choices_, {}, &ShotChoice::cost);
        return std::move(choices_);
    }

private:
    const std::string& id_of(Entity entity) const {
        return entity.actor() ? stage_[*entity.actor()].id : stage_[*entity.prop()].id;
    }
    const std::string& lead() const {
        return topic_.vehicle ? stage_[*topic_.vehicle].id : stage_[topic_.actor].id;
    }
    std::optional<std::string> other() const {
        return topic_.other ? std::optional(id_of(*topic_.other)) : std::nullopt;
    }
    std::optional<ActorId> partner() const {
        const std::optional<ActorId> actor = topic_.other ? topic_.other->actor() : std::nullopt;
        return actor && is_there_throughout(*actor) ? actor : std::nullopt;
    }

    bool is_there_throughout(ActorId actor) const {
        return performance_.take.presence(actor).at(segment_.start) &&
               performance_.take.presence(actor).at(segment_.end - 1e-3);
    }
    Vec3 hips(ActorId actor, double share) const {
        return performance_.take.hips(actor, std::lerp(segment_.start, segment_.end, share));
    }
    bool moves(ActorId actor) const {
        return std::max((hips(actor, 0.5) - hips(actor, 0)).norm(),
                        (hips(actor, 1) - hips(actor, 0)).norm()) > standing_still;
    }
    double gap_to(ActorId actor) const { return (hips(actor, 0.5) - hips(topic_.actor, 0.5)).norm(); }

    /// From both sides of its line.
    void add(scene::ShotFrame frame, double cost) {
        for (const scene::ScreenSide side : {scene::ScreenSide::left, scene::ScreenSide::right}) {
            frame.looks = side;
            choices_.push_back({frame, cost});
        }
    }

    /// From the usual angle, and from others in case that one would break a rule.
    void add_with_views(scene::ShotFrame frame, double cost, std::initializer_list<ShotView> others) {
        add(frame, cost);
        for (const ShotView view : others) {
            frame.view = view;
            add(frame, (cost += 0.3) + (view == ShotView::behind ? 2 : 0));
        }
    }

    void add_masters(double cost) {
        scene::ShotFrame frame{.size = ShotSize::wide, .of = {lead()}};
        if (partner() && gap_to(*partner()) < widest_master) frame.of.push_back(*other());
        for (const ActorId each :
             company_around(performance_, topic_.actor, (segment_.start + segment_.end) / 2)) {
            if (std::ranges::count(frame.of, stage_[each].id) == 0 && gap_to(each) < widest_master &&
                !is_in_a_vehicle(each))
                frame.of.push_back(stage_[each].id);
        }
        add_with_views(frame, cost, {ShotView::three_quarter, ShotView::front, ShotView::behind});
        frame.angle = scene::ShotAngle::high;
        add_with_views(frame, cost + 0.8, {ShotView::three_quarter});
    }

    bool is_in_a_vehicle(ActorId actor) const {
        return std::ranges::any_of(stage_.prop_ids(), [&](PropId prop) {
            return !stage_[prop].kind->seats.empty() &&
                   stage_[prop]
                           .bounds(performance_.take.prop(prop, segment_.start))
                           .distance(hips(actor, 0)) < 0.01;
        });
    }

    void add_two_shots(double cost) {
        if (!partner() || gap_to(*partner()) > farthest_shoulder) return;
        add_with_views({.size = ShotSize::medium, .of = {lead(), *other()}}, cost, {ShotView::three_quarter});
    }

    void add_overs(ShotSize size, double cost) {
        if (partner() && !moves(topic_.actor) && !moves(*partner()) &&
            gap_to(*partner()) > nearest_shoulder && gap_to(*partner()) < farthest_shoulder)
            add({.size = size, .of = {lead()}, .over = other()}, cost);
    }

    void add_singles(ShotSize size, double cost) {
        const bool has_a_line = partner() && !moves(topic_.actor);
        add_with_views({.size = size, .of = {lead()}, .toward = has_a_line ? other() : std::nullopt}, cost,
                       {ShotView::front, ShotView::profile});
    }

    /// A conversation starts on overs, and closes in as it goes on.
    void add_talk(double cost = 0) {
        const bool reacts = topic_.sort == Highlight::Sort::reaction;
        const double closeness =
            moves(topic_.actor)
                ? 0
                : std::min(1.0, occasion_.intimacy + (topic_.is_intense ? 0.4 : 0) + (reacts ? 0.7 : 0));
        const auto cost_at = [&](double usual) { return cost + 2.2 * std::abs(closeness - usual); };
        add_overs(ShotSize::medium, cost_at(0.15));
        add_overs(ShotSize::close_up, cost_at(0.55));
        add_singles(ShotSize::medium, cost_at(0.3) + 0.5);
        add_singles(ShotSize::close_up, cost_at(0.95) + (moves(topic_.actor) ? 1 : 0));
        if (moves(topic_.actor)) add_singles(ShotSize::full, cost + 1.2);
        if (!reacts) add_two_shots(cost + 1.8);
    }

    /// It is seen as large as it can be while all of it is in the picture, and from the side if two things
    /// meet in it.
    void add_deeds() {
        const std::optional<PropId> prop = topic_.involves_other ? topic_.other->prop() : std::nullopt;
        const bool needs_the_whole_body = topic_.sort == Highlight::Sort::feat || moves(topic_.actor) ||
                                          (prop && stage_[*prop].size.y() > tall_prop);
        const ShotSize size = needs_the_whole_body ? ShotSize::full : ShotSize::medium;
        const ShotSize wider = needs_the_whole_body ? ShotSize::wide : ShotSize::full;
        if (topic_.involves_other) {
            scene::ShotFrame frame{.size = size, .of = {lead(), *other()}, .view = ShotView::profile};
            add_with_views(frame, 0, {ShotView::three_quarter, ShotView::front, ShotView::behind});
            frame.size = wider;
            return add_with_views(frame, 2, {ShotView::three_quarter});
        }
        const bool is_aimed = topic_.other && !moves(topic_.actor);
        scene::ShotFrame frame{.size = size, .of = {lead()}, .toward = is_aimed ? other() : std::nullopt};
        // A fall or a leap reads best from the side.
        if (needs_the_whole_body && moves(topic_.actor)) frame.view = ShotView::profile;
        add_with_views(frame, 0, {frame.view ? ShotView::three_quarter : ShotView::profile, ShotView::front});
        if (!needs_the_whole_body) add_overs(size, 0.2);
        frame.size = wider;
        add_with_views(frame, 2, {ShotView::front});
    }

    void add_journeys(double cost = 0) {
        const bool is_a_crowd = stage_[topic_.actor].is_extra() && !topic_.vehicle;
        scene::ShotFrame frame{.size = ShotSize::full, .of = {lead()}};
        add_with_views(frame, cost + (is_a_crowd || occasion_.is_first ? 1 : 0),
                       {ShotView::profile, ShotView::front, ShotView::behind});
        frame.size = ShotSize::medium;
        if (!is_a_crowd && !topic_.vehicle) add_with_views(frame, cost + 0.6, {ShotView::profile});
        frame.size = ShotSize::wide;
        add_with_views(frame, cost + (is_a_crowd || occasion_.is_first ? 0 : 0.8), {ShotView::profile});
        // The film ends by letting them go.
        if (occasion_.is_last && !occasion_.is_first && moves(topic_.actor))
            add({.size = ShotSize::full,
                 .of = {lead()},
                 .view = ShotView::behind,
                 .move = scene::ShotMove::pan},
                cost - 1.5);
    }

    const Performance& performance_;
    const scene::Stage& stage_;
    const Segment& segment_;
    const Highlight& topic_;
    const Occasion& occasion_;
    std::vector<ShotChoice> choices_;
};

}  // namespace

std::vector<ShotChoice> choices_for(const Performance& performance, const Segment& segment,
                                    const Occasion& occasion) {
    if (segment.topic != nullptr) return ShotChooser(performance, segment, occasion).run();
    // With nothing going on, it is a shot of whoever is there.
    const std::vector<Entity> there = subjects_of({.size = ShotSize::wide}, performance, segment);
    if (there.empty() || !there.front().actor()) return {{{.size = ShotSize::wide}}};
    const Highlight setting{segment, Highlight::Sort::setting, 0,
                            performance.stage.billed_as(there.front().number)};
    return ShotChooser(performance, {segment, &setting}, occasion).run();
}

}  // namespace cueline::director::filming
