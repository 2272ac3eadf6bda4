#include "ui/canvas/captions.hpp"

#include "engine/model/caption.hpp"
#include "engine/model/kinds.hpp"
#include "ui/style/text.hpp"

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
