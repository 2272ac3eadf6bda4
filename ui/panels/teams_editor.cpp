#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/panels/field_tables.hpp"
#include "ui/panels/people_editors.hpp"
#include "ui/style/text.hpp"

#include <ranges>

namespace takt::ui {
namespace {

TableBinding teams_binding() {
    const auto get = [](const Model& model) {
        Rows rows;
        for (const Team& team : model.teams)
            rows.push_back({team.name});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        std::erase_if(model.teams, [&](const Team& team) { return !std::ranges::contains(rows, Cells{team.name}); });
    };
    const auto fresh = [](Model& model, const Rows&) {
        if (model.resources.empty())
            throw InputError("First add the resources that the team is made of.");
        Team team{fresh_name(names_in(model), "Team")};
        for (const Entry& resource : model.resources.entries | std::views::take(2))
            team.members.push_back(resource.name);
        return Cells{model.teams.emplace_back(team).name};
    };
    return {"team", {{"Team"}},
            get,    set,
            fresh,  [](Model& model, const std::string& from, const std::string& to) { rename(model, from, to); }};
}

TableBinding members_binding(TableEditor* teams) {
    const auto get = [teams](const Model& model) {
        Rows rows;
        if (const int row = teams->current_row(); row >= 0)
            for (const std::string& member : model.teams[row].members)
                rows.push_back({member});
        return rows;
    };
    const auto set = [teams](Model& model, const Rows& rows) {
        std::vector<std::string>& members = model.teams.at(teams->current_row()).members;
        members.clear();
        for (const Cells& cells : rows)
            members.push_back(cells[0]);
    };
    const auto fresh = [](Model& model, const Rows& rows) {
        return Cells{unused_resource(model, resource_names(model), rows)};
    };
    return {.noun = "member",
            .columns = {{"Member", {}, resource_names, name_resource}},
            .get = get,
            .set = set,
            .fresh = fresh,
            .ordered = true};
}

} // namespace

void add_teams_section(Form& form) {
    const auto summary = [&model = form.model()] {
        QStringList names;
        for (const Team& team : model.teams)
            names << qt(team.name);
        return names.join(", ");
    };
    form.add_section("Teams", {"members"}, summary, [&form] {
        const QString help = "A block that needs a team takes the first member that has a unit free.";
        TableEditor* teams = add_table(form, "teams", {}, help, teams_binding());
        QObject::connect(teams, &TableEditor::current_row_changed, &form, &Form::refresh);
        QObject::connect(&form, &Form::focusing, teams, [teams](const Place& place) {
            if (place.part == Place::Part::team)
                teams->go_to(place.name);
        });
        TableEditor* members = add_table(form, "members", "Members, first choice first", help, members_binding(teams));
        form.follow([=] { members->parentWidget()->setVisible(teams->current_row() >= 0); });
    });
}

} // namespace takt::ui
