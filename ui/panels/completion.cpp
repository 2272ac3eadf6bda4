#include "ui/panels/completion.hpp"

#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/expression/vocabulary.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/statistics.hpp"
#include "ui/style/text.hpp"

#include <QRegularExpression>

namespace takt::ui {

int word_start(const QString& text, int cursor) {
    static const QRegularExpression word(R"((\[[^\]]*(\]\.?\w*)?|[\p{L}_][\w.]*)$)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    constexpr int longest_word = 200;
    const QRegularExpressionMatch match = word.match(text.left(cursor), std::max(0, cursor - longest_word));
    const QString before = text.left(match.capturedStart()).trimmed();
    // What follows a number is its unit.
    const bool after_number = !before.isEmpty() && before.back().isDigit();
    return match.hasMatch() && !after_number && before.count('"') % 2 == 0 ? static_cast<int>(match.capturedStart())
                                                                           : -1;
}

std::vector<Completion> completions(const Model& model, Scope scope, const QString& typed) {
    constexpr std::size_t most = 40;
    const auto bare = [](QString text) { return text.remove('[').remove(']'); };
    const QString start = bare(typed);
    std::vector<Completion> found;
    const auto offer = [&](const QString& text, const QString& shown, std::string_view help) {
        if (found.size() < most && bare(text).startsWith(start, Qt::CaseInsensitive))
            found.push_back({text, shown, qt(help)});
    };
    const auto offer_name = [&](const std::string& name, std::string_view member, std::string_view help) {
        const QString text = qt(spelled(name)) + (member.empty() ? QString() : '.' + qt(member));
        offer(text, text, help);
    };
    const auto offer_members = [&](const std::string& name, std::initializer_list<std::string_view> members) {
        if (scope == Scope::model) {
            for (const std::string_view member : members)
                offer_name(name, member, {});
        } else if (start.startsWith(qt(name) + '.', Qt::CaseInsensitive)) {
            for (const Statistic& statistic : statistics())
                offer_name(name, statistic.key, statistic.help);
        } else {
            offer(qt(spelled(name)) + '.', qt(spelled(name)), {});
        }
    };

    for (const Entry& parameter : model.parameters)
        offer_name(parameter.name, {}, "Parameter");
    if (scope == Scope::model) {
        for (const Entry& variable : model.variables)
            offer_name(variable.name, {}, "Variable");
        for (const Schedule& schedule : model.schedules)
            offer_name(schedule.name, {}, "Schedule");
        for (const std::string& attribute : attributes_in(model))
            offer_name(attribute, {}, "Attribute");
        for (const DataTable& table : model.tables)
            offer(qt(spelled(table.name)) + '(', qt(spelled(table.name)) + "(key, header)", "A cell of this table.");
        for (const Word& word : draw_words())
            offer(qt(word.name) + '(', qt(word.usage), word.help);
        for (const Word& word : builtin_words())
            offer(qt(word.name), qt(word.name), word.help);
    } else {
        for (const Entry& variable : model.variables)
            offer_members(variable.name, {});
        for (const Record& record : model.records)
            offer_members(record.name, {});
    }
    for (const Word& word : function_words())
        offer(qt(word.name) + '(', qt(word.usage), word.help);
    for (const Entry& resource : model.resources)
        offer_members(resource.name, {"free"});
    for (const Team& team : model.teams)
        offer_members(team.name, {"free"});
    for (const Block& block : model.blocks) {
        if (has_queue(block.kind) || block.kind == BlockKind::conveyor || scope == Scope::report)
            offer_members(block.name, {"length"});
        if (block.kind == BlockKind::stock && scope == Scope::model)
            offer_members(block.name, {"level", "position"});
        if (has_servers(block.kind) && scope == Scope::model)
            offer_members(block.name, {"busy", "free"});
    }
    for (const Completion& outer :
         model.outside ? completions(*model.outside, scope, typed) : std::vector<Completion>())
        if (found.size() < most && !std::ranges::contains(found, outer.text, &Completion::text))
            found.push_back(outer);
    return found;
}

} // namespace takt::ui
