#include "grammar/stroke_chart.h"

#include <fmt/format.h>

#include "grammar/engine/choice.h"
#include "grammar/sketch_grammar.h"
#include "grammar/sketch_vocabulary.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::Part;

constexpr double unread_piece = 1000;
constexpr double unread_dash = 10;
constexpr double pin_bonus = 1;
constexpr double passing_cost = 0.08;   // a figure at rest is the likelier one to be drawn on
constexpr double newer_bonus = 1e-7;    // of two figures in one place, the later
constexpr double unmoved_bonus = 2e-3;  // but first, an actor who has yet to go anywhere
constexpr std::size_t most_others = 12;

bool is_far(const Fault& fault) {
    return fault.constraint == nullptr;
}

/// For ranking readings that do not fit: each fault counts, and a large one counts more.
double implausibility(const Symbol& reading) {
    double total = reading.cost;
    for (const Fault& fault : reading.faults) total += 0.3 + fault.size;
    return total;
}

}  // namespace

StrokeChart::StrokeChart(const Draft& draft, const InkedStroke& stroke, Setting setting)
    : draft_(draft),
      whole_(stroke.whole),
      pins_(*stroke.whole.source),
      action_(pins_.action()),
      setting_(std::move(setting)),
      chart_(draft.grammar,
             {setting_.keep_far, [this](Chart&, const Symbol& each) { return feet_after(each); },
              action_.has_value()}) {
    // Context comes first, so that every `unless` sees it.
    for (const Site& figure : setting_.figures) add_figure(figure);
    add_targets();
    add_ink(stroke);
    chart_.close();
}

const std::string& StrokeChart::name_for(scene::Need need) const {
    return draft_.stage[draft_.stage.actions->serving(need)].name;
}

Symbol StrokeChart::terminal(const Site& site) {
    return {.kind = site.prop != nullptr ? "prop" : terminal_for(site.part),
            .cost = site.figure.passing && site.after == nullptr
                        ? passing_cost
                        : -newer_bonus * double(site.number.value_or(0)),
            .site = &sites_.emplace_back(site),
            .scale = site.member->scale()};
}

void StrokeChart::add_figure(const Site& figure) {
    if (figure.prop != nullptr) {
        Symbol symbol = terminal(figure);
        symbol.pinned = setting_.attached;
        chart_.add(std::move(symbol));
        return;
    }
    if (pins_.actor && *pins_.actor != figure.member->id) return;
    for (std::size_t part = 0; part < scene::count_of<Part>; ++part) {
        if (pins_.on && pins_.on->part && *pins_.on->part != Part(part)) continue;
        Site site = figure;
        site.part = Part(part);
        const double gap =
            std::min(site.distance(whole_.curve.front()), site.distance(whole_.shape.loop.centre));
        if (gap > 1.5 * site.member->scale() && !setting_.attached && !setting_.keep_far) continue;
        Symbol symbol = terminal(site);
        if (site.number == site.figure.actor && !draft_.has_set_off[site.figure.actor])
            symbol.cost -= unmoved_bonus;
        symbol.pinned = setting_.attached;
        chart_.add(std::move(symbol));
    }
}

void StrokeChart::add_props(std::vector<Site> props) {
    const auto has_verb = [&](const Site& site) {
        return action_ && site.prop->kind->use(*action_) != nullptr;
    };
    const auto is_there = [&](const Site& site) {
        return has_verb(site) && (pins_.target || site.distance(whole_.curve.back()) < 0.15);
    };
    if (std::ranges::any_of(props, is_there)) {
        std::erase_if(props, std::not_fn(has_verb));
        action_.reset();
    }
    // The way to say: go there, and no more.
    if (action_ == name_for(scene::Need::travelling) || action_ == name_for(scene::Need::playing_clips))
        return;
    for (const Site& site : props) {
        Symbol symbol = terminal(site);
        symbol.pinned = pins_.target.has_value();
        symbol.cost = pins_.target ? -10 * pin_bonus : 0;
        chart_.add(std::move(symbol));
    }
}

/// Whether a line from a hand or the head ends on somebody who is on that prop, and so is meant for them.
bool StrokeChart::is_behind_an_actor(const Site& prop) const {
    constexpr double reach = 0.4;  // metres, at the standard height
    if (pins_.as) return false;
    const scene::Block bounds = prop.prop->bounds(prop.prop->start);
    const auto is_drawn_at = [&](const Site& other, const Site& figure) {
        const auto starts_at = [&](Part part) {
            return pins_.on && pins_.on->part ? pins_.on->part == part
                                              : (figure.place_of(part) - whole_.curve.front()).norm() <
                                                    reach / 2 * figure.member->scale();
        };
        return figure.prop == nullptr && figure.member != other.member &&
               std::ranges::any_of(std::array{Part::left_hand, Part::right_hand, Part::head}, starts_at);
    };
    return std::ranges::any_of(setting_.bodies, [&](const Site& other) {
        const Vec3 hips = other.place_of(Part::hips);
        return draft_.stage[other.figure.posture].on_seat && bounds.offset_on_plan(hips).norm() < 0.05 &&
               !prop.prop->kind->is("portable") &&
               other.distance(whole_.curve.back()) < reach * other.member->scale() &&
               std::ranges::any_of(
                   setting_.figures, [&](const Site& figure) { return is_drawn_at(other, figure); });
    });
}

void StrokeChart::add_targets() {
    const auto pinned_prop = pins_.target ? draft_.stage.set.find_prop(*pins_.target) : std::nullopt;
    if (pinned_prop) {
        const Site prop = draft_.site_of_prop(*pinned_prop, whole_.curve.back());
        if (!is_behind_an_actor(prop)) return add_props({prop});
    } else if (pins_.target) {
        const auto actor = draft_.actor_numbers.find(*pins_.target);
        if (actor == draft_.actor_numbers.end()) return;
        // Ink that ends on a ghost is measured against that, as it was before it was pinned.
        Site site = draft_.site_of(actor->second);
        for (const Site& body : setting_.bodies) {
            if (body.prop == nullptr && body.figure.actor == actor->second &&
                body.distance(whole_.curve.back()) < site.distance(whole_.curve.back()))
                site = body;
        }
        Symbol symbol = terminal(site);
        symbol.pinned = true;
        symbol.cost = -10 * pin_bonus;
        chart_.add(std::move(symbol));
        return;
    }
    std::vector<Site> props = pinned_prop ? std::vector<Site>() : draft_.props_near(whole_.curve.back());
    std::erase_if(props, [&](const Site& prop) { return is_behind_an_actor(prop); });
    add_props(std::move(props));
    for (const Site& site : setting_.bodies) {
        Symbol symbol = terminal(site);
        symbol.cost = site.figure.passing ? 0.005 : 0;
        chart_.add(std::move(symbol));
    }
}

void StrokeChart::add_ink(const InkedStroke& stroke) {
    const std::span<const Ink> pieces = setting_.overrule_shape ? std::span(&whole_, 1) : stroke.pieces;
    Symbol whole{.kind = "stroke", .ink = &whole_};
    for (const Ink& piece : pieces) {
        whole.cover.push_back(pieces_);
        chart_.add({.kind = "piece", .cover = {pieces_++}, .ink = &piece});
        dashes_.insert(dashes_.end(), piece.dashes.begin(), piece.dashes.end());
    }
    chart_.add(std::move(whole));
    int number = pieces_;
    for (const std::size_t dash : dashes_) add_dash(draft_.strokes[dash].whole, number++);
}

void StrokeChart::add_dash(const Ink& dash, int number) {
    // The feet around it are there only for rules to forbid; `after` keeps any piece from starting on them.
    for (Site site : draft_.sites_near({dash.curve.front()}, 1)) {
        site.part = Part::feet;
        site.after = &dash;
        if (!site.figure.passing) chart_.add(terminal(site));
    }
    const Site walker = std::ranges::min(
        setting_.figures, {}, [&](const Site& site) { return site.distance(whole_.curve.front()); });
    chart_.add({.kind = "dash", .cover = {number}, .ink = &dash, .scale = walker.member->scale()});
}

Figure StrokeChart::arrival(const Symbol& reading) const {
    const Figure& from = reading.site->figure;
    const auto curve = reading.ink->wiggle > 0 ? middle_of(*reading.ink) : reading.ink->curve;
    const double scale = reading.site->member->scale();
    const bool flies = get<bool>(reading, "flies");
    const Vec3 way =
        scene::level(flies ? Vec3(curve.back() - from.mark.at)
                           : Vec3(curve.back() - curve.at(1 - 0.3 * scale / (curve.length() + 1e-9))));
    const bool on_the_spot = way.norm() < (flies ? 0.2 : 0.02) * scale;
    return {.actor = from.actor,
            .mark = {{curve.back().x(),
                      flies ? whole_.set->surface_at(curve.back()) : whole_.set->floor_at(curve.back()),
                      curve.back().z()},
                     on_the_spot ? from.mark.facing : scene::yaw_of(way) + get<double>(reading, "stance")},
            .anchor = StrokePoint{whole_.stroke, reading.ink->to},
            .passing = reading.ink->to < 1};
}

const Symbol* StrokeChart::feet_after(const Symbol& reading) {
    if (reading.site == nullptr || reading.ink->to == 1 || !reading.faults.empty()) return nullptr;
    if (!get<bool>(reading, "travels")) return nullptr;
    // Readings that leave the actor alike share one figure, so the chart grows in line with the stroke.
    const Figure figure = arrival(reading);
    const auto pace = get<std::string>(reading, "pace");
    const Symbol*& feet =
        arrivals_[{reading.ink, figure.actor, pace, std::lround(figure.mark.facing * 1000)}];
    if (feet == nullptr) {
        Symbol symbol = terminal({figure, std::nullopt, reading.site->member, Part::feet, reading.ink});
        symbol.attributes["pace"] = pace;
        symbol.pinned = true;
        symbol.settled = false;
        feet = chart_.add(std::move(symbol));
    }
    return feet;
}

bool StrokeChart::fits(const Symbol& reading) const {
    if (reading.site == nullptr || !reading.site->part || reading.ink->stroke != whole_.stroke) return false;
    if (reading.ink->from == 0 && reading.site->after != nullptr) return false;
    if (pins_.as && !action_ && reading.ink->to == 1 && get<const Symbol*>(reading, "use") == nullptr)
        return false;
    // A pin on a sequence applies to the pieces that it suits, and leaves the others as they are.
    if (action_ && *action_ != reading.kind && std::ssize(reading.cover) == pieces_) return false;
    return setting_.overrule_shape ? std::ranges::none_of(reading.faults, is_far) : reading.faults.empty();
}

std::vector<const Symbol*> StrokeChart::choose() const {
    std::vector<Option> options;
    for (const Symbol* reading : chart_.readings()) {
        if (!fits(*reading)) continue;
        options.push_back({reading, implausibility(*reading) - (action_ == reading->kind ? pin_bonus : 0)});
    }
    std::vector<double> unread_costs(pieces_, unread_piece);
    unread_costs.resize(pieces_ + dashes_.size(), unread_dash);
    std::vector<const Symbol*> chosen = grammar::choose(options, unread_costs);

    std::ptrdiff_t covered = 0;
    for (const Symbol* each : chosen)
        covered += std::ranges::lower_bound(each->cover, pieces_) - each->cover.begin();
    const bool obeyed = !action_ || std::ranges::count(chosen, *action_, &Symbol::kind) > 0;
    if (covered < pieces_ || !obeyed) chosen.clear();
    return chosen;
}

std::vector<std::size_t> StrokeChart::dashes_of(const Symbol& reading) const {
    std::vector<std::size_t> strokes;
    for (const int number : reading.cover) {
        if (number >= pieces_) strokes.push_back(dashes_[number - pieces_]);
    }
    return strokes;
}

std::vector<std::string> StrokeChart::others(const std::vector<const Symbol*>& chosen) const {
    std::vector<const Symbol*> ranked = chart_.readings();
    std::erase_if(ranked, [&](const Symbol* each) {
        return each->site == nullptr || each->site->member != chosen.front()->site->member ||
               (each->site->after != nullptr && each->ink == &whole_) ||
               std::ranges::any_of(each->faults, is_far) ||
               std::ranges::count(chosen, each->kind, &Symbol::kind) > 0;
    });
    std::ranges::stable_sort(ranked, {},
                             [](const Symbol* each) { return std::round(implausibility(*each) * 1e6); });
    std::vector<std::string> actions;
    // However little of a path is a sneak or a run, the whole of it can be made a plain walk.
    const std::string& plain = name_for(scene::Need::travelling);
    const auto is_another_gait = [&](const Symbol* each) {
        return each->kind != plain && get<bool>(*each, "travels") && !get<bool>(*each, "flies");
    };
    if (std::ranges::any_of(chosen, is_another_gait) && pins_.as != plain &&
        chosen.front()->site->prop == nullptr)
        actions.push_back(plain);
    if (const auto* used = get<const Symbol*>(*chosen.back(), "use");
        used != nullptr && used->site->prop != nullptr) {
        const scene::Kind& kind = *used->site->prop->kind;
        for (const scene::Kind::Use& use : kind.uses) {
            if (use.verb != pins_.as.value_or(kind.uses[0].verb)) actions.push_back(use.verb);
        }
    }
    for (const Symbol* each : ranked) {
        std::string action = each->kind;
        if (action == prop_verb_rule) {
            // A verb that the prop only has by a trait is one to offer.
            const auto* used = get<const Symbol*>(*each, "use");
            const scene::StagedProp* prop =
                used != nullptr && used->site != nullptr ? used->site->prop : nullptr;
            if (prop == nullptr || prop->kind->uses.empty() || !prop->kind->uses[0].is_implied) continue;
            action = prop->kind->uses[0].verb;
        }
        if (action != name_for(scene::Need::playing_clips) && actions.size() < most_others &&
            std::ranges::count(actions, action) == 0)
            actions.push_back(action);
    }
    return actions;
}

std::string StrokeChart::nearest_miss() const {
    const Symbol* nearest = nullptr;
    for (const Symbol* each : chart_.readings()) {
        if (each->faults.empty() || (action_ && *action_ != each->kind)) continue;
        if (nearest == nullptr || implausibility(*each) < implausibility(*nearest) - 1e-9) nearest = each;
    }
    if (nearest == nullptr) {
        return action_ ? fmt::format("it is pinned as \"{}\", but is not drawn on a part that can do that",
                                     *action_)
                       : "no rule fits it";
    }
    // Distance is the likelier mistake, and the easier one to put right.
    const auto far = std::ranges::find_if(nearest->faults, is_far);
    const Fault& fault = far != nearest->faults.end() ? *far : nearest->faults.front();
    std::string why =
        is_far(fault) ? fmt::format("it is {:.2f} m away", fault.distance) : fault.constraint->otherwise;
    if (is_far(fault) && fault.partner->site != nullptr) {
        const Site& site = *fault.partner->site;
        why += site.prop != nullptr ? " from the " + site.prop->name
                                    : fmt::format(" from {}'s {}", site.member->name,
                                                  scene::spoken(site.part ? name_of(*site.part) : "body"));
    }
    return fmt::format("it was nearly a {}, but {}", scene::spoken(nearest->kind), why);
}

}  // namespace cueline::grammar
