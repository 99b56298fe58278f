// Whom a picture or an exported file has to name, because it shows their work.
#pragma once

#include <string>

namespace cueline::scene {

struct Credit {
    std::string title;
    std::string author;
    std::string licence;  ///< its short name, such as "CC BY 3.0"
    std::string address;  ///< of the licence's text, if it is known

    bool operator==(const Credit&) const = default;
};

}  // namespace cueline::scene
