#include <iostream>
#include <memory>
#include <queue>
#include <string>
#include <vector>

struct Node : std::enable_shared_from_this<Node> {
    std::string name;
    std::weak_ptr<Node> parent;
    std::vector<std::shared_ptr<Node>> children;
    explicit Node(std::string n) : name(n) {}
    ~Node() { std::cout << "free " << name << "\n"; }
    std::shared_ptr<Node> add(const std::string& n) {
        auto child = std::make_shared<Node>(n);
        for (auto& c : children) if (c->name == n) throw std::runtime_error("duplicate " + n);
        child->parent = shared_from_this();
        children.push_back(child);
        return child;
    }
};

int main() {
    std::weak_ptr<Node> watch;
    try {
        std::shared_ptr<Node> root(new Node("root"));
        watch = root;
        auto leaf = root->add("a")->add("b");
        std::cout << leaf.use_count() << " " << leaf->parent.lock()->name << "\n";
        root->add("a");
    } catch (std::runtime_error& e) {
        std::cout << e.what() << ", expired " << watch.expired() << "\n";
    }
    std::priority_queue<int> jobs;
    for (int j : {2, 9, 4}) jobs.push(j);
    while (!jobs.empty()) { std::cout << jobs.top(); jobs.pop(); }
    std::cout << "\n";
}
