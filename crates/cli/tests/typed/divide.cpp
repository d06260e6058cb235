#include <iostream>
using namespace std;

double division(int a, int b) {
   if (b == 0) {
      throw "Division by zero condition!";
   }
   return (double)a / b;
}

int main() {
   int tops[] = {50, 1, 22, 2000000000};
   int bottoms[] = {0, 3, 7, 3};
   for (int i = 0; i < 4; i++) {
      try {
         double z = division(tops[i], bottoms[i]);
         cout << tops[i] << " / " << bottoms[i] << " = " << z << endl;
      } catch (const char* msg) {
         cout << msg << endl;
      }
   }
   return 0;
}
