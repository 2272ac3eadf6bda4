#pragma once

#include "engine/library/models.hpp"
