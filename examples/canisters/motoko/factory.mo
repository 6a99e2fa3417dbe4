import Child "child";

persistent actor {
  public func make() : async Nat {
    let child = await (with cycles = 1_000_000_000_000) Child.Child();
    await child.hi()
  };
};
