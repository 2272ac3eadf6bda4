#include "ui/panels/field_tables.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/people.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

QStringList type_choices(const Model& model) {
    QStringList names;
    for (const Catalogue catalogue(model); const EntityType& type : catalogue.types())
        names << qt(type.name);
    return names;
}

QStringList resource_choices(const Model& model) {
    QStringList names = resource_names(model);
    for (const Team& team : model.teams)
        names << qt(team.name);
    if (model.outside)
        names << resource_choices(*model.outside);
    names.removeDuplicates();
    return names;
}

constexpr const char* any_unit = "Any";
constexpr const char* same_unit = "The same";

Rows claim_rows(const Table& claims) {
    Rows rows;
    for (const auto& [name, claim] : claims)
        rows.push_back({name, claim.text, is_for_same(claim) ? same_unit : any_unit});
    return rows;
}

Table claim_table(const Rows& rows) {
    Table claims = table_of(rows);
    for (const Cells& cells : rows)
        claims.set(cells[0], claim_of(cells[1], cells[2] == same_unit));
    return claims;
}

Rows setup_rows(const Table& setups) {
    Rows rows;
    for (const Entry& from : setups)
        for (const Entry& to : from.value.table)
            rows.push_back({from.name, to.name, to.value.text});
    return rows;
}

Table setup_table(const Rows& rows) {
    Table setups;
    for (const Cells& cells : rows) {
        Rows from = rows_of(setups[cells[0]].table);
        from.push_back({cells[1], cells[2]});
        setups.set(cells[0], table_of(from));
    }
    return setups;
}

/// Without a `get` and a `set`, its rows are the field's names and values.
TableEditor* add_field_table(Form& form, const Field& field, const EditedBlocks& blocks, TableBinding binding) {
    if (!binding.get) {
        binding.get = [blocks, key = field.key](const Model& model) { return rows_of(blocks.value(model, key).table); };
        binding.set = [blocks, key = field.key](Model& model, const Rows& rows) {
            blocks.set(model, key, table_of(rows));
        };
    }
    return add_table(form, std::string(field.key), qt(field.label), qt(field.help), std::move(binding));
}

} // namespace

QStringList resource_names(const Model& model) {
    QStringList names;
    for (const Entry& resource : model.resources)
        names << qt(resource.name);
    return names;
}

std::string unused_resource(Model& model, const QStringList& choices, const Rows& rows) {
    std::string name = first_unused(choices, rows);
    if (name.empty())
        model.resources.set(name = fresh_name(names_in(model), "Staff"), 1);
    return name;
}

void add_assignments(Form& form, const Field& field, const EditedBlocks& blocks) {
    const auto fresh = [](Model& model, const Rows&) { return Cells{fresh_name(names_in(model), "attribute"), "0"}; };
    add_field_table(
        form, field, blocks,
        {.noun = "assignment", .columns = {{"Name"}, {"Value", Scope::model}}, .fresh = fresh, .ordered = true});
}

void add_units(Form& form, const Field& field, const EditedBlocks& blocks) {
    add_units(
        form, field, [blocks, key = field.key](const Model& model) { return blocks.value(model, key).table; },
        [blocks, key = field.key](Model& model, const Table& units) { blocks.set(model, key, units); },
        field.reach != Reach::constant && blocks.first(form.model()).kind != BlockKind::release);
}

QWidget* add_units(Form& form, const Field& field, const std::function<Table(const Model&)>& get,
                   const std::function<void(Model&, const Table&)>& set, bool offers_same) {
    const auto fresh = [](Model& model, const Rows& rows) {
        return Cells{unused_resource(model, resource_choices(model), rows), "1", any_unit};
    };
    std::vector<TableColumn> columns{{"Resource", {}, resource_choices, name_resource}, {"Units", Scope::model}};
    if (offers_same)
        columns.push_back({"Which", {}, [](const Model&) { return QStringList{any_unit, same_unit}; }});
    TableEditor* table =
        add_table(form, std::string(field.key), qt(field.label),
                  qt(field.help) + (offers_same ? " “The same” waits for the very unit that the entity had last." : ""),
                  {"resource", columns, [get](const Model& model) { return claim_rows(get(model)); },
                   [set](Model& model, const Rows& rows) { set(model, claim_table(rows)); }, fresh});
    table->fit_column(1);
    table->add_way_to(Place::Part::resource, "How many exist…");
    return table;
}

void add_type_mix(Form& form, const Field& field, const EditedBlocks& blocks) {
    const auto get = [blocks](const Model& model) { return rows_of(type_weights(blocks.value(model, "type"))); };
    const auto set = [blocks](Model& model, const Rows& rows) {
        blocks.set(model, "type", type_value(table_of(rows)));
    };
    const auto fresh = [](Model& model, const Rows& rows) {
        const std::string name = first_unused(type_choices(model), rows);
        return Cells{name.empty() ? add_type(model) : name, rows.empty() ? "1" : rows.back()[1]};
    };
    const std::vector<TableColumn> columns{{"Type", {}, type_choices, name_type}, {"Weight", Scope::model}};
    add_field_table(form, field, blocks, {"type", columns, get, set, fresh})
        ->add_way_to(Place::Part::type, "Routes, priorities…");
}

void add_changeovers(Form& form, const Field& field, const EditedBlocks& blocks) {
    const auto get = [blocks](const Model& model) { return setup_rows(blocks.value(model, "setup").table); };
    const auto set = [blocks](Model& model, const Rows& rows) { blocks.set(model, "setup", setup_table(rows)); };
    const auto fresh = [blocks](Model& model, const Rows& rows) {
        const std::string time = rows.empty() ? blocks.value(model, "setup").text : rows.back()[2];
        const Table pairs = setup_table(rows);
        for (const EntityType& from : model.types)
            for (const EntityType& to : model.types)
                if (from.name != to.name && !pairs[from.name].table.contains(to.name))
                    return Cells{from.name, to.name, time.empty() ? "0" : time};
        throw InputError(model.types.size() < 2 ? "First add two or more entity types."
                                                : "Every pair of types has its row.");
    };
    const std::vector<TableColumn> columns{
        {"From", {}, type_choices}, {"To", {}, type_choices}, {"Time", Scope::model}};
    add_table(form, "setup table", "By the types before and after", qt(field.help),
              {"changeover", columns, get, set, fresh});
}

} // namespace takt::ui
