//! What the settings of an instance tell by themselves.

use capi_engine::{Actions, Findings, Rule};
use capi_model::{Node, Role};

use super::{NODE_GROUP, instance_settings};
use crate::resource::Resource;

pub(super) const RULES: [Rule<Resource>; 2] = [INVALID_INSTANCE, SMALL_ROOT_VOLUME];

const INVALID_INSTANCE: Rule<Resource> = Rule {
    name: "aws-invalid-instance",
    actions: Actions::DENY,
    about: "An AWS machine template or launch template has settings with which no instance starts. The webhook of a \
            template checks less than that of a machine, so these show only when a machine is made: Spot options \
            beside another market or a capacity reservation, a capacity block without a reservation, an Elastic IP \
            pool without `publicIP`, and a partition without a placement group. An instance profile given as an ARN \
            and a disabled metadata endpoint only warn.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/blob/2cf09d785/webhooks/awsmachine_webhook.go",
    check: invalid_instance,
};

fn invalid_instance(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let settings = instance_settings(context.object);
    let (market, reservation) = (settings.text("marketType"), settings.text("capacityReservationId"));
    let spot = settings.child("spotMarketOptions");
    let (addresses, public_ip) = (settings.child("elasticIpPool"), settings.flag("publicIP"));
    let (partition, group) = (settings.integer("placementGroupPartition"), settings.text("placementGroupName"));
    let is_machine = context.object.kind.role != Role::InfraPool;
    let conflicts = [
        (
            spot.exists() && matches!(market.text(), "OnDemand" | "CapacityBlock"),
            [&market.path, &spot.path()],
            "this market does not go with spotMarketOptions; remove one of them",
        ),
        (
            reservation.filled().is_some() && (spot.exists() || market.text() == "Spot"),
            [&reservation.path, &market.path],
            "a Spot instance cannot use a capacity reservation; remove one of them",
        ),
        (
            market.text() == "CapacityBlock" && reservation.value.is_none(),
            [&market.path, &reservation.path],
            "a capacity block needs its reservation; set capacityReservationId",
        ),
        (
            addresses.exists() && !public_ip.is_true(),
            [&addresses.path(), &public_ip.path],
            "an Elastic IP pool needs a public address; set publicIP: true",
        ),
        (
            partition.value.is_some_and(|number| number != 0) && group.filled().is_none(),
            [&partition.path, &group.path],
            "a partition needs its group; set placementGroupName",
        ),
    ];
    for (_, [path, other], problem) in conflicts.iter().filter(|(is_met, ..)| *is_met && is_machine) {
        findings.add(path, format!("no instance will be created, since {problem}")).also_at(other);
    }
    let profile = settings.text("iamInstanceProfile");
    if profile.text().starts_with("arn:") {
        let message =
            "the provider hands this to AWS as a name, so no instance is created; write only the profile's name";
        findings.add(&profile.path, message).only_warn_if(true);
    }
    let endpoint = settings.at("instanceMetadataOptions.httpEndpoint", Node::text);
    if endpoint.text() == "disabled" {
        let message = "an instance reads its bootstrap data from this endpoint, so it never joins; enable it, and set \
                       httpTokens: required to keep pods out";
        findings.add(&endpoint.path, message).only_warn_if(true);
    }
}

const SMALL_ROOT_VOLUME: Rule<Resource> = Rule {
    name: "aws-small-root-volume",
    actions: Actions::WARN,
    about: "An AWS root volume is smaller than the image that is looked up for it: 15 GiB for Flatcar, and 20 GiB for \
            the EKS images. The provider then creates no instance. An image named by id, or looked up in another \
            account or under another name, passes. Older images were smaller, so this only warns.",
    source: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/commit/9287e4fda566d06fcab3e2cf31377c90978353db",
    check: small_root_volume,
};

fn small_root_volume(Resource { context, .. }: &Resource<'_>, findings: &mut Findings) {
    let settings = instance_settings(context.object);
    let text = |field| settings.at(field, Node::text).filled();
    let least = match text("imageLookupBaseOS") {
        _ if ["ami.id", "imageLookupOrg", "imageLookupFormat"].into_iter().any(|field| text(field).is_some()) => return,
        Some(system) if system.starts_with("flatcar") => 15,
        None if text("ami.eksLookupType").is_some() || context.object.kind.name == NODE_GROUP => 20,
        _ => return,
    };
    let size = settings.at("rootVolume.size", Node::integer);
    if size.value.is_some_and(|size| size < least) {
        findings
            .add(&size.path, format!("the image needs {least} GiB, so no instance is created; write at least {least}"));
    }
}
