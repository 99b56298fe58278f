#include "app/cli/furniture_command.h"

#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "director/load/furniture/piece_names.h"

namespace cueline::cli {
namespace {

using director::furniture::Piece;

std::string pieces_as_json(const std::vector<const Piece*>& pieces) {
    auto list = nlohmann::ordered_json::array();
    for (const Piece* piece : pieces) {
        list.push_back({{"id", piece->id},
                        {"name", piece->name},
                        {"kind", piece->kind},
                        {"category", piece->category},
                        {"tags", piece->tags},
                        {"size", {piece->size.x(), piece->size.y(), piece->size.z()}},
                        {"elevation", piece->elevation},
                        {"author", piece->credit.author},
                        {"licence", piece->credit.licence}});
    }
    return nlohmann::ordered_json{{"furniture", list}}.dump(-1, ' ', false,
                                                            nlohmann::json::error_handler_t::replace) +
           "\n";
}

std::string pieces_as_text(const std::vector<const Piece*>& pieces) {
    std::string text;
    for (const Piece* piece : pieces) {
        text +=
            fmt::format("{:<30} {:<12} {:5.2f} {:5.2f} {:5.2f}  {:<14} {}\n", piece->name, piece->kind,
                        piece->size.x(), piece->size.y(), piece->size.z(), piece->credit.licence, piece->id);
    }
    return text;
}

}  // namespace

int list_furniture(const Invocation& call) {
    const auto catalogue = director::furniture::installed_catalogue();
    tell(catalogue->faults);
    if (catalogue->pieces.empty())
        throw UsageError("no furniture is installed; " + director::furniture::how_to_install());
    const std::string query = fmt::to_string(fmt::join(call.words, " "));
    const std::vector<const Piece*> found = search(*catalogue, query);
    std::cout << (call.json ? pieces_as_json(found) : pieces_as_text(found));
    if (found.empty())
        std::cerr << fmt::format("note: none of the {} pieces goes by \"{}\"\n", catalogue->pieces.size(),
                                 query);
    return call.status_after(catalogue->faults);
}

}  // namespace cueline::cli
