#pragma once

#include "engine/blocks/kind.hpp"
#include "engine/moves/accounts.hpp"

namespace takt::inline core {

struct GeneratorPlan final : NodePlan {
    enum class Timing : std::uint8_t { interval, rate, file, on_demand, to_order };

    /// A column of the file that an expression reads.
    struct Column {
        const Arrivals::Cells* cells = nullptr;
        Index slot = 0;
        std::vector<Index> texts;
    };

    void declare(Fields& fields) override;
    void compile(Fields& fields) override;
    void complete(Compiler& compiler) override;
    void check(Compiler& compiler) const override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    Timing timing = Timing::on_demand;
    /// Otherwise the first arrival is one interval after the start.
    bool arrives_at_start = false;
    Formula interval, rate, start, stop, count, group, lot;
    /// For the arrivals at a rate, or that a file spreads.
    Index arrival_stream = none;

    std::vector<Index> types;
    std::vector<Formula> weights;
    /// Their running sums, if all are constant.
    std::vector<double> weight_sums;
    Index type_stream = none;

    /// The number of the step at which its entities begin. It is read before the `set`, unless it needs that.
    Formula start_step;
    bool starts_after_set = false;

    /// Of the attribute `quantity`, in one that `replenishes`.
    Index quantity_slot = none;

    std::shared_ptr<const Arrivals> file;
    /// Among the outline's.
    int file_number = 0;
    std::vector<Index> file_types;
    std::vector<Column> columns;
    /// Where the file's routes begin in Plan::steps.
    Index first_step = 0;

private:
    void declare_mix(Fields& fields);
    void compile_mix(Fields& fields);
    void compile_earlier_wait(Fields& fields);
    void compile_orders(Fields& fields);
    bool sets_what_is_read_by(const Formula& formula) const;
    void compile_file_routes(Compiler& compiler);
    void connect_columns(Compiler& compiler);
};

/// On demand, it keeps a draft ready: an entity that is created only once a block takes it.
class Generator final : public NodeOf<Generator, GeneratorPlan> {
public:
    using NodeOf::NodeOf;

    void begin(Run& run) override;
    void on_own_timer(Run& run, const Timer& timer) override;
    bool follow(Run& run) override;
    void review(Run& run) override;

    [[gnu::always_inline]] void move(Run& run, Entity& entity, Way way, Path path = Path::general) {
        entity.is_draft() ? create_and_move(run, entity, way) : NodeOf::move(run, entity, way, path);
    }
    void leave(Run& run, Entity&) { inside.add(-1, run.now); }

    // Nothing enters it, and all in it are ready.
    void enter(Run&, Entity&, Index) override { std::terminate(); }
    Needs needs_to_enter(const Run&, const Entity&, Index) const override { std::terminate(); }
    Wait waits_for(const Run&, const Entity&) const override { return {"It is about to leave"}; }

    bool may_create(const Run& run) const override { return left_to_make > 0 && run.now < stop; }
    bool may_stir(const Run& run) const override { return anything_waits() || (own_plan().rate && may_create(run)); }
    std::string_view timer_text(const Run&, const Timer& timer) const override {
        return timer.kind() == Timer::arrival ? "arrival" : "generator starts or stops";
    }
    std::size_t further_bytes() const override { return 0; }

    /// With type 0, the entity gets one of the generator's own.
    void create_for_order(Run& run, Index type, double quantity, OrderMark order);

    /// In place of the one that is planned.
    void plan_arrival(Run& run, Tick time) {
        next_arrival = time;
        run.timers.set_for_node(Timer::arrival, index, time < stop && left_to_make > 0 ? time : never);
    }

    Index next_type(Run& run) {
        const GeneratorPlan& own = own_plan();
        if (own.weights.empty())
            return own.types[0];
        if (left_in_lot_-- == 0) {
            const Index chosen = own.weight_sums.empty()
                                     ? pick_by_changing_weights(run)
                                     : pick_by_sums(run.draws.streams[own.type_stream], own.weight_sums);
            type_ = own.types[chosen];
            left_in_lot_ = lot_ - 1;
        }
        return type_;
    }

    Tick stop = never;
    Tick next_arrival = 0;
    std::int64_t left_to_make = unlimited;

private:
    bool is_supplying(const Run& run) const { return start_ <= run.now && may_create(run); }
    void arrive(Run& run);
    void start_or_stop(Run& run);
    Tick following_arrival(Run& run);
    Tick spread_arrival(Run& run) const;
    Index pick_by_changing_weights(Run& run);
    Entity& make_draft(Run& run, Index ordered_type = 0);
    void copy_row(Run& run, Entity& entity) const;
    void create(Run& run, Entity& draft);
    void create_and_move(Run& run, Entity& draft, Way way);
    void offer_draft(Run& run);

    Tick start_ = 0;
    std::int64_t lot_ = 1;
    std::int64_t left_in_lot_ = 0;
    Index type_ = 0;
    Index draft_ = none;
    /// The next of its file.
    std::size_t row_ = 0;
    /// Under a rate: how much of it must add up before the next arrival, as of `exposed_`.
    double exposure_ = 0;
    double rate_ = 0;
    Tick exposed_ = 0;
};

} // namespace takt::inline core
