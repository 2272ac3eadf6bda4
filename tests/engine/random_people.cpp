#include "engine/model/people.hpp"
#include "engine/random/stream.hpp"
#include "tests/engine/random_models.hpp"

namespace takt::test {
namespace {

class Staffer {
public:
    explicit Staffer(Model& model) : model_(model), stream_(~model.run.seed) {}

    void staff() {
        model_.resources.set("Aides", any({"1", "2", "Crew"}));
        model_.resources.set("Chairs", any({"1", "2"}));
        model_.teams = {
            {"Anyone", {"Aides", "Staff"}}, {"Seniors", {"Staff", "Chairs"}}, {"Places", {"Beds", "Chairs"}}};
        for (const char* resource : {"Staff", "Aides", "Beds"})
            if (one_in(3))
                set_breaks(model_, resource,
                           one_in(3) ? std::vector{any_break(), any_break()} : std::vector{any_break()});
        const std::string place = any({"Beds", "Places"});
        const std::string places = place == "Places" && one_in(2) ? by_urgency : "1";
        for (Block& block : model_.blocks) {
            for (auto& [key, value] : block.fields.entries) {
                if (key == "resources" && value.table.contains("Beds"))
                    value = Table{{place, claim_of(places, one_in(3))}};
                else if (key.ends_with("uses") && !one_in(3))
                    value = any_claims(key != "failures.uses");
            }
            if (block.kind == BlockKind::seize && !one_in(3))
                block.fields.set("preempt", "resume");
            if (block.kind == BlockKind::delay && !block.fields.contains("set") && one_in(6))
                block.fields.set("set", Table{{"priority", "integer(0, 2)"}});
        }
    }

private:
    static constexpr const char* by_urgency = R"(if(type == "Urgent", 2, 1))";

    bool one_in(unsigned count) { return stream_() % count == 0; }
    std::string any(const std::vector<std::string>& choices) { return choices[stream_() % choices.size()]; }

    Table any_break() {
        Table one{{"repair", any({"1", "2", "0", "exponential(2)"})}};
        if (one_in(5)) {
            one.set("at", "0:30");
            return one;
        }
        one.set("between", any({"3", "8", "integer(2, 12)"}));
        one.set("clock", any({"busy", "calendar", "count"}));
        one.set("first", any({"", "1"}));
        return one;
    }

    Table any_claims(bool has_entity) {
        Table claims;
        do {
            const std::string units = has_entity && one_in(5) ? by_urgency : "1";
            claims.set(any({"Anyone", "Anyone", "Seniors", "Staff"}), claim_of(units, has_entity && one_in(3)));
        } while (claims.size() < 2 && one_in(3));
        return claims;
    }

    Model& model_;
    Stream stream_;
};

} // namespace

Model with_people(Model model) {
    Staffer(model).staff();
    return model;
}

} // namespace takt::test
