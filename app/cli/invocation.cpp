#include "app/cli/invocation.h"

#include <charconv>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "scene/platform.h"
#include "scene/text.h"

namespace cueline::cli {
namespace {

constexpr double longest_take = 24 * 3600;  // seconds
constexpr int largest_picture = 8192;       // pixels a side

template <class Number>
std::optional<std::array<Number, 2>> pair_of(std::string_view text, std::string_view separators) {
    std::array<Number, 2> pair{};
    const char* end = text.data() + text.size();
    const auto first = std::from_chars(text.data(), end, pair[0]);
    if (first.ec != std::errc() || first.ptr == end || separators.find(*first.ptr) == std::string_view::npos)
        return {};
    const auto second = std::from_chars(first.ptr + 1, end, pair[1]);
    return second.ec == std::errc() && second.ptr == end ? std::optional(pair) : std::nullopt;
}

std::array<int, 2> picture_size(const std::string& text) {
    const auto size = pair_of<int>(text, "xX");
    if (size && std::ranges::min(*size) >= 16 && std::ranges::max(*size) <= largest_picture) return *size;
    throw UsageError(
        fmt::format("--size: \"{}\" is not WIDTHxHEIGHT, each from 16 to {}", text, largest_picture));
}

std::array<double, 2> view_angles(const std::string& text) {
    if (text == "front") return {0, 4};
    if (text == "side") return {-90, 4};
    if (text == "top") return {0, 89};
    const auto angles = pair_of<double>(text, ",");
    if (angles && std::abs((*angles)[0]) <= 360 && std::abs((*angles)[1]) < 90) return *angles;
    throw UsageError(fmt::format("--view: \"{}\" is not front, side, top, or degrees as ROUND,DOWN", text));
}

template <class Target>
CLI::Option* add_number(CLI::App* command, const std::string& name, Target& target, double least,
                        double greatest, const std::string& help) {
    const auto store = [=, &target](double value) {
        if (!(value >= least && value <= greatest))
            throw UsageError(fmt::format("{}: expected a number from {} to {}", name, least, greatest));
        target = value;
    };
    return command->add_option_function<double>(name, store, help);
}

template <class Enum>
void add_choice(CLI::App* command, const std::string& name, Enum& target, const std::string& help) {
    const std::vector<std::string> choices(scene::names<Enum>.begin(), scene::names<Enum>.end());
    const auto store = [&target](const std::string& text) {
        target = scene::named<Enum>(text).value_or(target);
    };
    command->add_option_function<std::string>(name, store, help)->check(CLI::IsMember(choices));
}

void declare_solve(CLI::App& app, Invocation& call) {
    CLI::App* solve = app.add_subcommand("solve", "Print a plan for a PDDL problem")->callback([&call] {
        call.command = Command::solve;
    });
    solve->add_option("domain", call.domain, "The domain file")->required();
    solve->add_option("problem", call.problem, "The problem file")->required();
    solve->add_flag("--optimal", call.optimal, "Find the cheapest plan");
    solve->add_option_function<std::string>(
        "--world", [&](const auto& file) { call.world = file; },
        "A file of the uncertain atoms that are true; prints the branch taken there");
    add_number(solve, "--effort", call.effort, 0, 1000, "A multiple of the work to do before giving up (1)");
}

void declare_stage(CLI::App& app, Invocation& call) {
    CLI::App* stage =
        app.add_subcommand("stage", "Write a scene for each scene of a screenplay")->callback([&call] {
            call.command = Command::stage;
        });
    stage->add_option("screenplay", call.screenplay, "A .fountain, .fdx or .txt file")->required();
    stage->add_option("-o,--output", call.output, "The folder. Scenes of an earlier draft in it are revised")
        ->required();
}

void declare_furniture(CLI::App& app, Invocation& call) {
    CLI::App* furniture =
        app.add_subcommand("furniture", "List or search the installed furniture")->callback([&call] {
            call.command = Command::furniture;
        });
    furniture->add_option("words", call.words, "Only the pieces that have all of these");
    furniture->add_flag("--json", call.json, "As JSON");
}

void declare_export(CLI::App& command, Invocation& call) {
    command.add_option("--actor", call.actor, "Only this actor (all; in a BVH, the first)");
    command.add_flag("--no-set", call.no_set, "Leave out rooms, levels and the props that stay still");
    command
        .add_option_function<std::string>(
            "--rig", [&](const auto& rig) { call.original_rig = rig == "original"; },
            "The skeleton: Cueline's, or with --actor that of their model (cueline)")
        ->check(CLI::IsMember({"cueline", "original"}));
    command.add_flag("--animation-only", call.animation_only, "Only the skeletons and their motion");
    command.add_flag("--root-motion", call.root_motion,
                     "Put the travel over the floor on a root, and not on the hips");
}

void declare_delivery(CLI::App& command, Invocation& call) {
    command.add_option("more", call.later_scenes, "Scenes that follow it, in one video or storyboard");
    command.add_option("--title", call.title, "Of the video or the storyboard (the scene's)");
    command
        .add_option_function<std::string>(
            "--layout", [&](const auto& name) { call.layout = scene::named<scene::BoardLayout>(name); },
            "Panels to a page of the storyboard (the scene's)")
        ->check(CLI::IsMember(std::vector<std::string>(scene::names<scene::BoardLayout>.begin(),
                                                       scene::names<scene::BoardLayout>.end())));
    command.add_flag("--panels", call.panels, "Write each panel of the storyboard as a numbered PNG");
    command.add_flag("--no-captions", call.no_captions, "Leave the dialogue out of the picture");
    command.add_flag("--no-effects", call.no_effects, "Leave out footsteps, doors and impacts");
}

void declare(CLI::App& app, Invocation& call) {
    app.set_version_flag("--version", "cueline " CUELINE_VERSION);
    app.add_option("scene", call.scene, "A scene to open in the studio");
    app.require_subcommand(0, 1);
    const auto add = [&](const char* name, Command command, const char* help) {
        CLI::App* added =
            app.add_subcommand(name, help)->callback([&call, command] { call.command = command; });
        added->add_option("scene", call.scene, "The scene file")->required();
        return added;
    };
    CLI::App* parse = add("parse", Command::parse, "Print the parse tree");
    CLI::App* plan = add("plan", Command::plan, "Print the timed steps");
    CLI::App* sample = add("sample", Command::sample, "Print every joint's place, a JSON line a frame");
    CLI::App* render =
        add("render", Command::render, "Write a picture, a video or a storyboard: .png, .mp4, .gif or .pdf");
    CLI::App* exporter = add("export", Command::export_take,
                             "Write the take for other programs: .glb, .gltf, .bvh, .json, .srt or .csv");
    add("direct", Command::direct, "Read English on standard input, and answer each line")
        ->add_option("--save", call.output, "Write the scene with the directions that were followed");
    add("cover", Command::cover, "Write the scene with shots that are chosen for it")
        ->add_option("-o,--output", call.output, "The scene file to write")
        ->required();
    CLI::App* inspect =
        app.add_subcommand("inspect", "Print what a model or clip file holds")->callback([&call] {
            call.command = Command::inspect;
        });
    inspect->add_option("file", call.model, "The model or clip")->required();

    declare_stage(app, call);
    declare_solve(app, call);
    declare_furniture(app, call);
    CLI::App* actions = app.add_subcommand("actions", "List what actors can do")->callback([&call] {
        call.command = Command::actions;
    });
    actions->add_option("scene", call.scene, "A scene, to list its own actions too");
    actions->add_option("--example", call.example, "Print this action's example as a scene");

    const char* const strict = "Exit with 1 if there is any warning";
    app.add_flag("--strict", call.strict, strict);
    for (CLI::App* each : app.get_subcommands({})) each->add_flag("--strict", call.strict, strict);

    for (CLI::App* each : {parse, plan, inspect, actions}) each->add_flag("--json", call.json, "As JSON");
    for (CLI::App* each : {render, exporter})
        each->add_option("-o,--output", call.output, "The file to write")->required();
    for (CLI::App* each : {sample, render, exporter}) {
        add_number(each, "--from", call.from, 0, longest_take, "Seconds at which to start (0)");
        add_number(each, "--to", call.to, 0, longest_take, "Seconds at which to stop (the end)");
        add_number(each, "--fps", call.fps, 0.1, 1000, "Frames a second (30)");
    }
    sample->add_flag("--detail", call.detail, "Add the fingers and the faces");
    declare_export(*exporter, call);
    render->add_option("--actor", call.actor, "Keep this actor in the middle of the picture");
    add_number(render, "--time", call.time, 0, longest_take, "Seconds at which to take a PNG (0)");
    render->add_option_function<std::string>(
        "--size", [&](const auto& text) { call.size = picture_size(text); },
        "WIDTHxHEIGHT (1280x720; GIF 640x360)");
    render->add_option_function<std::string>(
        "--view", [&](const auto& text) { call.view = view_angles(text); },
        "front, side, top, or degrees as ROUND,DOWN");
    add_number(render, "--slice", call.slice, -1e5, 1e5,
               "Metres above which a level is cut away (over the actors)");
    render->add_option("--camera", call.camera, "Look through this camera throughout (the scene's shots)");
    render->add_flag("--progress", call.progress, "Report every hundredth of the work, even into a log");
    add_choice(render, "--quality", call.rendition.quality, "A draft is quicker, and plainer (final)");
    add_choice(render, "--style", call.rendition.style, "In colour, or as a pencil drawing (colour)");
    declare_delivery(*render, call);
    render->add_flag("--ink", call.ink, "Show the drawing too");
    render->add_option("--strip", call.strip, "Put this many frames side by side in a PNG")
        ->check(CLI::Range(2, 64));
}

/// A slip such as `cueline prase x` would otherwise be taken for a scene to open.
void catch_misspelt_command(const CLI::App& app, int argc, char** argv) {
    std::vector<std::string_view> names;
    for (const CLI::App* each : app.get_subcommands({})) names.push_back(each->get_name());
    if (argc < 3 || argv[1][0] == '-' || std::filesystem::exists(argv[1]) ||
        std::ranges::count(names, argv[1]) > 0)
        return;
    throw UsageError(fmt::format("there is no command \"{}\"{}", argv[1], scene::suggestion(argv[1], names)));
}

}  // namespace

std::string Invocation::format() const {
    return CLI::detail::to_lower(output.extension().string());
}

int Invocation::status_after(const scene::Diagnostics& diagnostics) const {
    return has_errors(diagnostics) ? exit_status::partly_performed
                                   : status_after_warnings(!diagnostics.empty());
}

int Invocation::status_after_warnings(bool has_any) const {
    return strict && has_any ? exit_status::partly_performed : exit_status::done;
}

void tell(const scene::Diagnostics& diagnostics) {
    for (const scene::Diagnostic& each : diagnostics)
        std::cerr << name_of(each.severity) << ": " << each.message << "\n";
}

int run(int argc, char** argv, const std::function<int(const Invocation&)>& body) {
    CLI::App app("Direct 3D characters by drawing. With no command, opens the studio.", "cueline");
    Invocation call;
    try {
        declare(app, call);
        catch_misspelt_command(app, argc, argv);
        app.parse(argc, argv);
        const int status = body(call);
        if (!std::cout.flush()) throw UsageError("the output cannot be written");
        return status;
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        std::cerr << "cueline: " << error.what() << "; see cueline --help\n";
    } catch (const scene::Interrupted& interrupted) {
        std::cerr << scene::Interrupted::message;
        return interrupted.exit_status;
    } catch (const scene::FileError& error) {
        std::cerr << error.what() << "\n";
    } catch (const std::exception& error) {
        std::cerr << "cueline: " << error.what() << "\n";
    }
    return exit_status::refused;
}

}  // namespace cueline::cli
