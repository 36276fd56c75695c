package e2e;

/** Android's codes for the keys that a step can press. */
enum Keys {
    Home(3), Back(4), Up(19), Down(20), Left(21), Right(22), Select(23), VolumeUp(24), VolumeDown(25), Power(26), Lock(26),
    Tab(61), Space(62), Enter(66), Backspace(67), Menu(82), Escape(111);

    final int code;

    Keys(int code) {
        this.code = code;
    }
}
