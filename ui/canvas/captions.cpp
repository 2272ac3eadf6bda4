#include "ui/canvas/captions.hpp"

#include "engine/model/caption.hpp"
#include "engine/model/components.hpp"
#include "engine/model/kinds.hpp"
#include "ui/style/text.hpp"

#include <QHash>
#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace takt::ui {
namespace {

double plain_number(std::string_view text) {
    double number = NAN;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return end == text.end() ? number : NAN;
}

double plain_share(std::string_view text) {
    return text.ends_with('%') ? plain_number(text.substr(0, text.find_last_not_of(" %") + 1)) / 100
                               : plain_number(text);
}

/// A parameter's value in place of its name.
std::string_view resolved(std::string_view text, const Model& model) {
    const std::string& value = model.parameters[text].text;
    return value.empty() ? text : value;
}

} // namespace

QString summary_of(const Model& model, const Block& block) {
    return qt(describe(block.kind).caption({model, block}));
}

int servers_of(const Model& model, const Block& block) {
    if (block.kind == BlockKind::transport && block.fields.contains("by")) {
        const double units = plain_number(resolved(model.resources[block.fields["by"].text].text, model));
        return units >= 1 && units <= 1e9 ? static_cast<int>(units) : 1;
    }
    if (!has_servers(block.kind))
        return 0;
    const double count =
        plain_number(resolved(field_text(block, block.kind == BlockKind::facility ? "servers" : "machines"), model));
    return count >= 0 && count <= 1e9 ? static_cast<int>(count) : 1;
}

QString icon_of(const Block& block) {
    const std::string& chosen = block.fields["icon"].text;
    const Field* field = chosen.empty() ? nullptr : describe(block.kind).field("icon");
    return field && std::ranges::contains(field->choices, chosen, &Choice::value) ? qt(chosen) : QString();
}

QString search_words(BlockKind kind) {
    static const QHash<QString, QString> other_words{
        {"generator", "source, create, arrivals, generate"},
        {"queue", "buffer, waiting room, line, storage, FIFO"},
        {"facility", "server, workstation, process, processor, activity, operation, MTBF, MTTR"},
        {"machine_group", "workstation, work centre, work center, process, oven, MTBF, MTTR"},
        {"delay", "advance, hold, junction, branch, decide"},
        {"sink", "exit, dispose, terminate, drain"},
        {"seize", "acquire, claim"},
        {"split", "separate, duplicate, fork"},
        {"join", "assemble, combiner, match, merge"},
        {"batch", "group, pallet, lot"},
        {"unbatch", "separator, ungroup"},
        {"stock", "kanban, inventory, supermarket, store, warehouse"},
        {"take", "kanban, pull, withdraw"},
        {"put", "kanban, replenish"},
        {"conveyor", "belt, roller"},
        {"transport", "AGV, vehicle, forklift, walk, move"}};
    const QString words = other_words.value(qt(describe(kind).key));
    return qt(describe(kind).help) + (words.isEmpty() ? words : "\nElsewhere: " + words + '.');
}

QString with_ports(const QString& caption, const Model& model, const Link& link, const Block& from, const Block& to) {
    const auto port = [&](const Block& block, BlockKind side, const std::string& written) {
        const Model* component = component_of(model, block);
        return component && ports_of(*component, side).size() > 1 ? qt(port_meant(*component, side, written))
                                                                  : QString();
    };
    QStringList parts{port(from, BlockKind::output, link.from_port), caption, port(to, BlockKind::input, link.to_port)};
    // The link itself shows where a port that is called after its block leads.
    parts.removeIf([&](const QString& part) { return part.isEmpty() || part == "to " + qt(link.to); });
    return parts.join(" · ");
}

double weight_of(const Link& link) {
    return link.on != LinkRole::ordinary || link.picks_last ? 0 : link.weight.empty() ? 1 : plain_share(link.weight);
}

QString caption_of(const Link& link, const Block& from, double weights, const Link* earlier) {
    QStringList parts{link.scrap ? "scrap" : ""};
    if (link.picks_last)
        parts << "last in line";
    else if (link.on != LinkRole::ordinary)
        parts << (link.on == LinkRole::overflow ? "overflow" : "gives up");
    else if (from.fields["routing"].text == "random")
        parts << (weights > 0 ? QString::number(100 * weight_of(link) / weights, 'g', 3) + " %" : qt(link.weight));
    else if (earlier && link.when.empty() && field_text(from, "routing") == "first")
        parts << (earlier->when.empty() ? "if full" : "else");
    static const QRegularExpression one_type(R"re(^type *== *"([^"]+)"$)re");
    if (!link.when.empty())
        parts << qt(link.when).replace(one_type, "\\1");
    if (!link.count.empty() && link.count != "1")
        parts << "× " + qt(link.count);
    parts.removeAll(QString(""));
    return parts.join(" · ");
}

} // namespace takt::ui
