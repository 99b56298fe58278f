#include <iostream>

#include <cueline/cueline.h>

int main(int argc, char** argv) {
    try {
        const auto show = cueline::Performance::from_file(argc > 1 ? argv[1] : "");
        for (const cueline::Step& step : show.steps()) std::cout << step.actor << " " << step.action << "\n";
        const cueline::Placement hips = show.pose(show.actors().at(0), show.duration()).at("Hips");
        std::cout << "hips " << hips.position[0] << " " << hips.position[2] << "\n";
        if (argc > 2) show.export_to(argv[2]);
    } catch (const cueline::Error& error) {
        std::cout << "refused: " << error.what() << "\n";
    }
}
