#pragma once

#include "engine/model/model.hpp"

namespace takt::bench {

/// mm1, line, jobshop and crowd, as baseline.cpp codes them. Each makes about ten million services.
std::vector<Model> standard_models();

/// A line of two-server stations at a load of about 0.8, once for each feature, making about so many services.
std::vector<Model> feature_models(int stations, double services);

/// So many entities go round a delay and a desk.
Model crowd(int entities, double services);

/// Each keeps so many entities waiting, and looks for one of them in its own way at each service.
std::vector<Model> waiting_models(int waiting, double services);

/// A belt of so many places, which the machine after it keeps nearly full.
Model belt(int places, double services);

/// One machine group of so many machines, once for each feature that must choose among them.
std::vector<Model> server_models(int machines, double services);
std::vector<Model> team_models(int people, double services);

/// So many stations side by side, which share a resource or each have something of their own.
std::vector<Model> wide_models(int stations, double services);

/// Orders of so many types take from a stock that is kept by type, and bought or made to kanban.
std::vector<Model> stock_models(int types, double services);

} // namespace takt::bench
