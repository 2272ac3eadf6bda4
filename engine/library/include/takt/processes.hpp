#pragma once

#include "engine/library/processes.hpp"
