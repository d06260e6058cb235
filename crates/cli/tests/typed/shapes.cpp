#include <iostream>
#include <memory>
#include <vector>
#include <cmath>
#include <typeinfo>
using namespace std;

class Shape {
public:
    virtual ~Shape() { cout << "~Shape" << endl; }
    virtual double area() const = 0;
};
class Circle : public Shape {
    double r;
public:
    Circle(double r) : r(r) { if (r <= 0) throw invalid_argument("radius must be positive"); }
    double area() const override { return M_PI * pow(r, 2); }
};
class Triangle : public Shape {
    double a, b, c;
public:
    Triangle(double a, double b, double c) : a(a), b(b), c(c) {}
    double area() const override {
        double s = (a + b + c) / 2, x = sqrt(s * (s - a) * (s - b) * (s - c));
        if (isnan(x)) throw domain_error("not a triangle");
        return round(x * 100) / 100;
    }
};

int main() {
    try {
        vector<unique_ptr<Shape>> shapes;
        shapes.push_back(make_unique<Circle>(1.5));
        shapes.emplace_back(new Triangle(3, 4, 6));
        try { shapes.push_back(make_unique<Circle>(-1)); } catch (invalid_argument& e) { cout << e.what() << endl; }
        shapes.push_back(make_unique<Triangle>(1, 1, 5));
        for (const auto& p : shapes) {
            const Shape& s = *p;
            double area = s.area();
            cout << (typeid(s) == typeid(Circle) ? "circle " : "other ") << area << endl;
        }
    } catch (const exception& e) {
        cout << e.what() << ' ' << (typeid(e) == typeid(domain_error)) << endl;
    }
}
