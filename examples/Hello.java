// Every rank greets rank 0.
//   ./fm run -n 4 examples/Hello.java

import io.fastmessages.*;

int sum;

void main() {
  Endpoint fm = FastMessages.join();
  fm.register(0, message -> sum += message.receiveInt());
  fm.send4(0, 0, fm.rank() + 1, 0, 0, 0);
  if (fm.rank() == 0) {
    fm.extractUntil(() -> sum == fm.size() * (fm.size() + 1) / 2);
    IO.println("heard from all " + fm.size() + " ranks");
  }
}
