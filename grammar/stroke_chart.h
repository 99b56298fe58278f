// The chart of one stroke: its ink, the dashes that cross it and the figures around it, as terminals.
#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "grammar/draft.h"
#include "grammar/engine/chart.h"

namespace cueline::grammar {

class StrokeChart {
public:
    struct Setting {
        std::vector<Site> figures;    ///< what the stroke may be drawn on
        std::vector<Site> bodies;     ///< what it may end on, unless its target is pinned
        bool attached = false;        ///< it is drawn on one of those, however far away they are
        bool overrule_shape = false;  ///< it is one motion, the pinned one, whatever it looks like
        bool keep_far = false;        ///< for explaining ink that is not read
    };

    StrokeChart(const Draft& draft, const InkedStroke& stroke, Setting setting);

    /// The cheapest readings that account for the whole stroke and obey its pins, or none.
    std::vector<const Symbol*> choose() const;

    /// The actions that a pin could make of the stroke in place of `chosen`, likeliest first.
    std::vector<std::string> others(const std::vector<const Symbol*>& chosen) const;

    /// What the stroke nearly was, and why it is not.
    std::string nearest_miss() const;

    /// The other strokes that a reading takes.
    std::vector<std::size_t> dashes_of(const Symbol& reading) const;

    template <class T>
    T get(const Symbol& symbol, std::string_view name) const {
        return std::get<T>(attribute(symbol, name, *draft_.grammar.vocabulary));
    }

    /// The figure that a travelling reading leaves.
    Figure arrival(const Symbol& reading) const;

private:
    const std::string& name_for(scene::Need need) const;
    void add_ink(const InkedStroke& stroke);
    void add_dash(const Ink& dash, int number);
    void add_figure(const Site& figure);
    bool is_behind_an_actor(const Site& prop) const;
    void add_targets();
    void add_props(std::vector<Site> props);
    Symbol terminal(const Site& site);
    const Symbol* feet_after(const Symbol& reading);
    bool fits(const Symbol& reading) const;

    const Draft& draft_;
    const Ink& whole_;
    const scene::Stroke& pins_;
    std::optional<std::string> action_;  ///< `as`, unless that is a verb of the prop that the stroke ends on
    Setting setting_;
    Chart chart_;
    int pieces_ = 0;                   ///< the ink is numbered: first the pieces, then the dashes
    std::vector<std::size_t> dashes_;  ///< their strokes
    std::deque<Site> sites_;
    std::map<std::tuple<const Ink*, std::size_t, std::string, long>, const Symbol*> arrivals_;
};

}  // namespace cueline::grammar
