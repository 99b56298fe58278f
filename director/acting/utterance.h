// A line as it is spoken: the shapes of the mouth and the stresses of the words, at the times of the take.
#pragma once

#include "director/acting/company.h"

namespace cueline::director {

class Utterance {
public:
    /// From the line's recording, if it has one that can be read, and else from its voice.
    explicit Utterance(const Line& line);

    std::vector<Pronunciation::Word> words;

    void shape_mouth(double time, scene::Face& face) const;

private:
    /// It lasts until the next.
    struct Shape {
        double start = -HUGE_VAL;
        scene::Feature feature = scene::Feature::pp;
        double size = 0;
    };

    void follow_phones(const Line& line, const Pronunciation& natural);
    void follow_sound(const Line& line, const Sound& sound, const Pronunciation& natural);
    void babble(const Line& line);
    void add(const Shape& shape);

    Span span_;
    std::vector<Shape> shapes_{{}};
};

}  // namespace cueline::director
