// Plays Things in Box2D 2.4 for three seconds, and prints the middle step's nanoseconds.
// Each line of its input is a Thing: "wall", "box" or "circle", and then x, y, width and height in pixels.
#include <box2d/box2d.h>

#include <chrono>
#include <iostream>
#include <set>
#include <string>

int main() {
  const float scale = 1.0f / 32;  // Box2D is tuned for metres
  b2World world(b2Vec2(0, 980 * scale));

  std::string kind;
  for (float x, y, width, height; std::cin >> kind >> x >> y >> width >> height;) {
    b2BodyDef place;
    place.type = kind == "wall" ? b2_staticBody : b2_dynamicBody;
    place.position.Set(x * scale, y * scale);
    place.linearDamping = 0.2f;

    b2CircleShape round;
    round.m_radius = width * scale / 2;
    b2PolygonShape square;
    square.SetAsBox(width * scale / 2, height * scale / 2);

    b2FixtureDef matter;
    matter.shape = &square;
    if (kind == "circle") matter.shape = &round;
    matter.density = 1;
    matter.friction = 0.5f;
    world.CreateBody(&place)->CreateFixture(&matter);
  }

  using Clock = std::chrono::steady_clock;
  std::multiset<std::chrono::nanoseconds> spans;
  while (spans.size() < 180) {
    const Clock::time_point start = Clock::now();
    world.Step(1.0f / 60, 8, 3);  // the iterations that its manual advises
    spans.insert(Clock::now() - start);
  }
  std::cout << std::next(spans.begin(), 90)->count() << "\n";
}
