#include "director/result/credits.h"

#include <tuple>

namespace cueline::director {

std::vector<scene::Credit> works_in(std::span<const Performance* const> performances) {
    std::vector<scene::Credit> works;
    for (const Performance* performance : performances) {
        for (const scene::StagedProp& prop : performance->stage.set.props) {
            if (prop.credit && std::ranges::count(works, *prop.credit) == 0) works.push_back(*prop.credit);
        }
    }
    std::ranges::sort(
        works, {}, [](const scene::Credit& work) { return std::tie(work.author, work.licence, work.title); });
    return works;
}

std::string credits_of(std::span<const Performance* const> performances) {
    const std::vector<scene::Credit> works = works_in(performances);
    std::string text;
    for (std::size_t i = 0; i < works.size(); ++i) {
        const scene::Credit& work = works[i];
        const bool is_last = i + 1 == works.size();
        text += '"' + work.title + '"';
        if (!is_last && works[i + 1].author == work.author && works[i + 1].licence == work.licence) {
            text += ", ";
            continue;
        }
        if (!work.author.empty()) text += " by " + work.author;
        if (!work.licence.empty()) text += ", " + work.licence;
        if (!work.address.empty()) text += " (" + work.address + ")";
        if (!is_last) text += '\n';
    }
    return text;
}

std::string credits_of(const Performance& performance) {
    return credits_of(std::array{&performance});
}

}  // namespace cueline::director
