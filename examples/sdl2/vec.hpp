// Points and directions in the plane; y grows downwards.
#pragma once

#include <cmath>

inline constexpr double kTau = 6.283185307179586;

struct Vec {
  double x = 0, y = 0;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
inline double length(Vec a) { return std::hypot(a.x, a.y); }
inline Vec heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

// Turns from +x towards +y.
inline Vec rotated(Vec a, double angle) {
  const Vec turn = heading(angle);
  return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}
