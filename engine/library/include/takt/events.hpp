#pragma once

#include "engine/library/events.hpp"
