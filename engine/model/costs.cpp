#include "engine/model/costs.hpp"

namespace takt {

std::vector<Field> entity_cost_fields() {
    return {{.key = "cost.each",
             .label = "Cost per entity",
             .type = FieldType::number,
             .section = cost_section,
             .help = "For each entity that enters, or is created. A batch counts its members."},
            {.key = "cost.stay",
             .label = "Cost of a stay",
             .type = FieldType::number,
             .section = cost_section,
             .help = "For each entity and time unit inside.",
             .if_empty = "such as 30 / 1 h"}};
}

std::vector<Field> duty_cost_fields() {
    return {{.key = "cost.duty",
             .label = "Cost on duty",
             .type = FieldType::number,
             .section = cost_section,
             .help = "For each one on duty and time unit, busy or not.",
             .reach = Reach::followed,
             .if_empty = "such as 30 / 1 h"},
            {.key = "cost.overtime",
             .label = "Cost in overtime",
             .type = FieldType::number,
             .section = cost_section,
             .help = "For each one and time unit of work beyond the number on duty.",
             .reach = Reach::followed,
             .if_empty = "as on duty"}};
}

const std::vector<Field>& resource_cost_fields() {
    static const std::vector<Field> all = [] {
        std::vector<Field> fields = duty_cost_fields();
        fields.push_back({.key = "cost.stay",
                          .label = "Cost in use",
                          .type = FieldType::number,
                          .section = cost_section,
                          .help = "For each unit and time unit in use, on top of its duty.",
                          .reach = Reach::followed});
        fields.push_back({.key = "cost.each",
                          .label = "Cost per claim",
                          .type = FieldType::number,
                          .section = cost_section,
                          .help = "For each time that it is claimed.",
                          .reach = Reach::followed});
        return fields;
    }();
    return all;
}

} // namespace takt
