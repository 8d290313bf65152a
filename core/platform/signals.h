#pragma once

namespace sightglass {

/// From now on an interrupt or a request to terminate ends the program at once with `code`, and flushes
/// nothing.
void exitWhenStopped(int code);
/// Writing to a pipe that nobody reads then fails, and does not end the program.
void surviveClosedPipes();

} // namespace sightglass
