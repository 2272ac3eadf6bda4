// An instance of a component, and the ports inside one. They are expanded away before a model is compiled.

#include "engine/blocks/kind.hpp"

namespace takt {
namespace {

const FigureList& no_figures() {
    static const FigureList figures;
    return figures;
}

std::string instance_caption(const CaptionWords& words) {
    if (!words.has("copies"))
        return "one " + words.written("of");
    return words.counted("copies", "copy", "copies") + (words.written("series") == "true" ? " in series" : "");
}

std::string port_caption(const CaptionWords&) {
    return "port";
}

Kind describe_port(BlockKind side) {
    const bool is_input = side == BlockKind::input;
    return {.id = side,
            .key = is_input ? "input" : "output",
            .label = is_input ? "Input" : "Output",
            .group = "Ports",
            .help = is_input ? "Entities come into the component here. It has one link."
                             : "Entities leave the component here.",
            .caption = port_caption,
            .figures = no_figures,
            .makeup = std::vector<Part>(),
            .has_input = !is_input,
            .has_output = is_input};
}

Kind describe_instance() {
    using enum FieldType;
    FieldList fields{{.key = "of", .label = "Component", .type = text, .help = "The component that it stands for."},
                     {.key = "copies",
                      .label = "Copies",
                      .type = count,
                      .help = "How many there are. With a parameter here, a study can vary it.",
                      .reach = Reach::constant,
                      .least = 1,
                      .if_empty = "just one"},
                     {.key = "series",
                      .label = "The copies stand",
                      .type = choice,
                      .help = "In series, each copy's first output feeds the next one's first input.",
                      .choices = {{"", "Side by side"}, {"true", "In series"}}},
                     {.key = "with",
                      .label = "Parameters",
                      .type = arguments,
                      .help = "Values in place of the component's own. In them, copy counts from 1."}};
    fields.append_range(remark_fields());
    return {.id = BlockKind::component,
            .key = "component",
            .label = "Component",
            .group = "Components",
            .help = "Stands for the blocks of a component, once or in several copies.",
            .fields = std::move(fields),
            .caption = instance_caption,
            .figures = no_figures,
            .makeup = std::vector<Part>()};
}

} // namespace

std::span<const Kind> component_kinds() {
    static const std::vector<Kind> all{describe_instance(), describe_port(BlockKind::input),
                                       describe_port(BlockKind::output)};
    return all;
}

} // namespace takt
